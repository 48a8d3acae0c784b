"""Run inside a site, to fill it at once. It returns what the browsers would hold."""

from django.db import transaction
from django.utils.crypto import get_random_string

from games.identity import devices
from games.identity.guests import create_guest
from games.models import Room
from games.rooms.services import rooms, seats
from games.rules.ruleset import read_rules
from games.table.services import lineup
from games.table.services.play import resign

NAMES = ("Ada", "Bartholomew", "Chidi", "Dolores")


def rooms_of(count, rules, *, hints=False, people=4, bots=0, started=True):
    return [_room(n, read_rules(rules), hints, people, bots, started) for n in range(count)]


@transaction.atomic
def _room(number, rules, hints, people, bots, started):
    """With no people, its host only watches the bots."""
    names = [f"{name} {number}" for name in NAMES[: people or 1]]
    host, *others = guests = [create_guest(name=name) for name in names]
    room = rooms.create_room(person=host, name=names[0], rules=rules)
    Room.objects.filter(pk=room.pk).update(hints=hints)
    for guest, name in zip(others, names[1:], strict=True):
        seats.join(room_id=room.pk, who=guest.pk, name=name)
    for _ in range(bots):
        seats.add_bot(room_id=room.pk, who=host.pk, strength="perfect")
    # The rules are solved by the process that starts the game, so that is left to the server.
    if started and not hints:
        lineup.start_game(room_id=room.pk, who=host.pk)
    if not people:
        resign(room_id=room.pk, who=host.pk, seat_id=room.roster[0].pk)
    sessions = {seat.pk: _cookie(guest) for seat, guest in zip(room.roster, guests, strict=False)}
    return {"code": room.code, "sessions": sessions}


def _cookie(person):
    secret = "D" + get_random_string(31)
    devices.give(devices.claim(secret), person)
    return secret
