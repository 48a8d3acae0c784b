"""What the tests set up backstage, through the site's services."""

from django.db import transaction

from games.access.presence import presence_in
from games.models import Seat
from games.rooms.services import visits
from games.table.services import lineup
from tests.history.games import client_of, new_people, new_room, play


def cookies_of(person):
    """What makes a browser this person's. Nothing else in these tests knows how."""
    return {name: cookie.value for name, cookie in client_of(person).cookies.items()}


@transaction.atomic
def room_for(names, *, started, **options):
    """The path of a room that the first of them hosts, and the cookies of each."""
    people = new_people(*names)
    room = new_room(*people, hints=None, **options)
    for person in people:  # so that nobody is away while the others' pages open
        visits.count_page_as_present(room=room, who=person.pk)
    if started:
        lineup.start_game(room_id=room.pk, who=room.owner_id)
    return room.get_absolute_url(), [cookies_of(person) for person in people]


@transaction.atomic
def crowd():
    """A finished game of twelve with awkward names: its path, its room's, the host's cookies."""
    names = ["W" * 23 + str(n) for n in range(5)]
    names += [f"محمد عبد الرحمن الطويل {n}" for n in range(6)]
    (host,) = new_people("Wolfeschlegelsteinhausen")
    room = new_room(host, sharing=names)
    game = play(room, 3)
    play(room, 4, moves=5)
    return game.get_absolute_url(), room.get_absolute_url(), cookies_of(host)


def is_here(name):
    """Whether the latest person of this name counts as being in their room."""
    seat = Seat.objects.filter(name=name).latest("pk")
    return presence_in(seat.room).here(seat)
