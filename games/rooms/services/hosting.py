"""Who hosts a room, and whom they keep out of it."""

from games.access import roles, seat_rights
from games.access.roles import Who
from games.models import By, ChatLine, Room, Seat
from games.rooms.services import occupancy
from games.table.announcements import announce
from games.table.services.changes import AlreadyDone, changing


def appoint(*, room_id: int, who: Who, seat_id: int, host: bool) -> None:
    """Make someone a host beside the others, or end that."""
    with changing(room_id) as room:
        seat = seat_rights.checked(seat_rights.check_appoint, room, who, seat_id)
        if seat.host == host:
            raise AlreadyDone
        occupancy.set_host(seat, host=host, by=who)


def hand_over(*, room_id: int, who: Who, seat_id: int) -> None:
    """Give the room to another owner. The last one stays a host."""
    with changing(room_id) as room:
        seat = seat_rights.checked(seat_rights.check_hand_over, room, who, seat_id)
        occupancy.make_owner(room, seat)


def remove(*, room_id: int, who: Who, seat_id: int) -> None:
    """Take out a bot or a typed name, or put a person out until they are let back."""
    with changing(room_id) as room:
        seat = seat_rights.checked(seat_rights.check_remove, room, who, seat_id)
        if room.holders.people(seat):
            put_out(room, seat)
        else:
            occupancy.vacate(room, seat, Seat.Status.LEFT, By.HOST)


def put_out(room: Room, seat: Seat) -> None:
    """Remove a seat's people with all that only they hold, such as the names that they typed."""
    people = set(room.holders.people(seat))
    room.claims.filter(person__in=people).delete()
    for held in list(room.roster):
        keepers = room.holders.keepers(held)
        if held == seat or (keepers and people.issuperset(keepers) and not held.host):
            is_own = bool(room.holders.people(held))
            occupancy.vacate(
                room, held, Seat.Status.REMOVED if is_own else Seat.Status.LEFT, By.HOST
            )
            announce(held, ChatLine.Kind.REMOVED)


def let_back(*, room_id: int, who: Who, seat_id: int) -> None:
    """Let someone join again. They find their tally under their old name."""
    with changing(room_id) as room:
        roles.require_host(room, who)
        removed = room.seats.filter(status=Seat.Status.REMOVED)
        if not (seat := removed.filter(pk=seat_id).first()):
            raise AlreadyDone
        removed.filter(holders__person__in=room.holders.people(seat)).update(
            status=Seat.Status.LEFT
        )
        announce(seat, ChatLine.Kind.LET_BACK)
