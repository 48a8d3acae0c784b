"""Taking, leaving, renaming and lending seats."""

from django.utils.translation import gettext as _

from games.access import roles, seat_rights
from games.access.presence import presence_in
from games.access.roles import Who
from games.models import By, ChatLine, Room, Seat
from games.names import name_key
from games.rooms.services import occupancy, witnessing
from games.rules.state import MOST_PLAYERS
from games.table.announcements import announce
from games.table.bots import BOTS
from games.table.services.changes import AlreadyDone, changing
from games.web.refusals import Refused


def join(*, room_id: int, who: int, name: str) -> None:
    """Take a seat, or type a second name. The name of someone absent asks for their seat."""
    with changing(room_id) as room:
        namesake = next((seat for seat in room.roster if seat.name_key == name_key(name)), None)
        if namesake in roles.seats_of(room, who):
            raise AlreadyDone
        roles.require_not_removed(room, who)
        if namesake and not namesake.bot:
            _require_absent(room, namesake)
            witnessing.claim(room, namesake, who)
            return
        seat_rights.check_new_seat(room, who)
        if roles.own_seats(room, who):
            occupancy.seat_typed_name(room, name, who)
        elif (imported := occupancy.imported_as(room, name)) and _may_ask(room, imported, who):
            witnessing.claim(room, imported, who)
        else:
            occupancy.seat_person(room, name, who)


def add_players(*, room_id: int, who: Who, names: list[str]) -> None:
    """Seat all these names on a member's device, or none. Those already on it stay as they are."""
    with changing(room_id) as room:
        roles.require_member(room, who)
        held = {seat.name_key for seat in roles.seats_of(room, who)}
        if not (new := [name for name in names if name_key(name) not in held]):
            raise AlreadyDone
        if len(names) > 1 and len(new) > (free := MOST_PLAYERS - len(room.next_lineup)):
            raise Refused(
                _("Twelve can play. Free seats: %(free)d. New names in that list: %(count)d.")
                % {"free": free, "count": len(new)}
            )
        for name in new:
            seat_rights.check_new_seat(room, who)
            occupancy.seat_typed_name(room, name, who)


def add_bot(*, room_id: int, who: Who, strength: str) -> None:
    with changing(room_id) as room:
        seat_rights.check_new_bot(room, who)
        occupancy.seat_bot(room, BOTS[strength].name, strength)


def leave(*, room_id: int, who: Who, seat_id: int) -> None:
    with changing(room_id) as room:
        seat = seat_rights.checked(seat_rights.check_leave, room, who, seat_id)
        occupancy.give_up(room, seat, who, By.PERSON)


def sit_out(*, room_id: int, who: Who, seat_id: int, out: bool) -> None:
    """Leave a seat out of the games that start from now on. It keeps its tally."""
    with changing(room_id) as room:
        seat = seat_rights.checked(seat_rights.check_sit_out, room, who, seat_id)
        seat.sitting_out = out
        seat.save(update_fields=["sitting_out"])


def rename(*, room_id: int, who: Who, seat_id: int, name: str) -> None:
    with changing(room_id) as room:
        seat = seat_rights.checked(seat_rights.check_rename, room, who, seat_id)
        occupancy.require_free(room, name, seat)
        seat.name, seat.name_key = name, name_key(name)
        seat.save(update_fields=["name", "name_key"])
        seat.players.filter(game__finished=None).update(name=name)


def lend(*, room_id: int, who: Who, seat_id: int, to_id: int) -> None:
    """Let another member's device move for a seat, in place of any earlier borrower."""
    with changing(room_id) as room:
        if seat_rights.require_seat(room, seat_id).borrower_id == to_id:
            roles.require_member(room, who)
            raise AlreadyDone
        seat = seat_rights.checked(seat_rights.check_lend, room, who, seat_id)
        borrower = seat_rights.require_seat(room, to_id)
        if borrower not in seat_rights.possible_borrowers(room, seat):
            raise Refused(_("A seat can only be lent to someone on another device."))
        seat.borrower = borrower
        seat.save(update_fields=["borrower"])
        announce(seat, ChatLine.Kind.LENT, other=borrower)


def end_loan(*, room_id: int, who: Who, seat_id: int) -> None:
    """End a loan. A borrower ends only their own."""
    with changing(room_id) as room:
        seat = seat_rights.checked(seat_rights.check_end_loan, room, who, seat_id)
        borrowers = seat_rights.lent_to(room, seat)
        for borrower in [
            one for one in borrowers if one in roles.own_seats(room, who)
        ] or borrowers:
            occupancy.end_loan(room, seat, to=borrower)
            announce(seat, ChatLine.Kind.TAKEN_HOME, other=borrower)


def _may_ask(room: Room, seat: Seat, who: int) -> bool:
    """Tell whether anyone could answer. Whoever was told no is another person of that name."""
    refused = seat.claims.filter(person=who, refused=True).exists()
    return bool(roles.witnesses(room)) and not refused and not roles.is_owner(room, who)


def _require_absent(room: Room, seat: Seat) -> None:
    """Take it for another person of that name, if this one is at the table on their own device."""
    if any(map(presence_in(room).attends, room.holders.people(seat))):
        raise Refused(
            _(
                "Someone here is already called %(name)s. Choose another name. "
                "If that is you, tap “I am %(name)s”."
            )
            % {"name": seat}
        )
