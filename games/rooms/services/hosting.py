"""Who hosts a room, and whom they keep out of it."""

from django.db import transaction
from django.utils.translation import gettext as _

from games import clock
from games.access import access
from games.access.access import Who
from games.access.presence import presence_in
from games.identity.guests import unnamed
from games.models import By, ChatLine, Room, Seat
from games.rooms.selectors import seats_claimed
from games.rooms.services.claims import move_seat, return_seats
from games.rooms.services.seats import free_name, make_owner, occupy, take_seat, vacate
from games.signals import RightsChanged, publish
from games.table.announcements import announce
from games.table.services.changes import AlreadyDone, changing
from games.web.refusals import Forbidden, Refused


def hand_over(*, room_id: int, who: Who, seat_id: int) -> None:
    with changing(room_id) as room:
        access.require_owner(room, who)
        seat = access.require_seat(room, seat_id)
        if seat.person_id in (None, who):
            raise Refused(_("Only someone on another device can take over as host."))
        make_owner(room, seat, ChatLine.Kind.HOSTING)


def take_over(*, room_id: int, who: Who) -> None:
    """From a host who has gone. They can always take it back."""
    with changing(room_id) as room:
        if access.is_owner(room, who):
            raise AlreadyDone
        access.require_successor(room, who, presence_in(room))
        assert who
        if room.owner_id:
            room.former_hosts.create(person_id=room.owner_id, until=clock.now())
        if not access.seats_of(room, who):
            seat = access.require_seat(room, room.claims.get(person=who).seat_id)
            return_seats(room, seats_claimed(room, seat), who)
        make_owner(room, access.seats_of(room, who)[0], ChatLine.Kind.TOOK_OVER)


def take_back(*, room_id: int, who: Who) -> None:
    """Even if they were removed meanwhile. Those who hosted after them cannot take it in turn."""
    with changing(room_id) as room:
        if access.is_owner(room, who):
            raise AlreadyDone
        if not who or not (former := room.former_hosts.filter(person=who).first()):
            raise Forbidden(_("Only a host whose room was taken over can take it back."))
        room.former_hosts.filter(until__gt=former.until).delete()
        room.claims.filter(person=who).delete()
        for seat in _lift_ban(room, who):
            occupy(room, seat, free_name(room, seat.name, seat))
        if not access.seats_of(room, who):
            take_seat(room, free_name(room, former.person.name or unnamed()), person_id=who)
        make_owner(room, access.seats_of(room, who)[0], ChatLine.Kind.TOOK_BACK)
        publish(RightsChanged(who))


def let_go(*, room_id: int, who: Who) -> None:
    """Give up the right to take it back."""
    with changing(room_id) as room:
        if not room.former_hosts.filter(person=who).delete()[0]:
            raise AlreadyDone


@transaction.atomic
def give_back(*, room_id: int, who: Who, seat_id: int, to_seat_id: int) -> None:
    """Move a seat to its player, who has joined again under a name that they need no longer."""
    move_seat(room_id=room_id, who=who, seat_id=seat_id, to_seat_id=to_seat_id)
    with changing(room_id) as room:
        spare = access.require_seat(room, to_seat_id)
        was_given = room.chat.filter(seat=spare, kind=ChatLine.Kind.GIVEN).exists()
        if spare.person_id == who or was_given or spare.players.exists():
            raise AlreadyDone
        vacate(room, spare, Seat.Status.LEFT, By.HOST)


def remove(*, room_id: int, who: Who, seat_id: int) -> None:
    """Put someone out, with every seat on their device, until they are let back."""
    with changing(room_id) as room:
        access.require_owner(room, who)
        seat = access.require_seat(room, seat_id)
        if seat.bot or seat.person_id == who:
            vacate(room, seat, Seat.Status.LEFT, By.HOST)
            return
        room.claims.filter(person=seat.person_id).delete()
        for held in access.seats_of(room, seat.person_id):
            vacate(room, held, Seat.Status.REMOVED, By.HOST)
            announce(held, ChatLine.Kind.REMOVED)


def let_back(*, room_id: int, who: Who, seat_id: int) -> None:
    """They may join again, and find their tally under their old name."""
    with changing(room_id) as room:
        access.require_owner(room, who)
        seat = room.seats.filter(pk=seat_id, status=Seat.Status.REMOVED).first()
        if not seat or not seat.person_id:
            raise AlreadyDone
        _lift_ban(room, seat.person_id)
        announce(seat, ChatLine.Kind.LET_BACK)


def _lift_ban(room: Room, person_id: int) -> list[Seat]:
    removed = room.seats.filter(person=person_id, status=Seat.Status.REMOVED)
    seats = list(removed.order_by("arrived", "pk"))
    removed.update(status=Seat.Status.LEFT)
    return seats
