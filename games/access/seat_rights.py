"""Who may do what to a seat. Each `check_` raises a refusal, or lets the action go ahead."""

from collections.abc import Callable
from datetime import timedelta

from django.utils.translation import gettext_lazy as _

from games.access import roles
from games.access.presence import Presence, presence_in
from games.access.roles import Who
from games.models import Holder, Room, Seat
from games.rules.state import MOST_PLAYERS
from games.web.refusals import Forbidden, Refused

SETTLED_AFTER = timedelta(days=7)  # From then on only a seat's earlier person overrules a witness.

SeatCheck = Callable[[Room, Who, Presence, Seat], object]


def require_seat(room: Room, seat_id: int) -> Seat:
    for seat in room.roster:
        if seat.pk == seat_id:
            return seat
    raise Refused(_("That person is no longer in the room."))


def checked(check: SeatCheck, room: Room, who: Who, seat_id: int) -> Seat:
    """Return the seat with this id, if the check lets this person act on it now."""
    seat = require_seat(room, seat_id)
    check(room, who, presence_in(room), seat)
    return seat


def check_new_seat(room: Room, who: Who) -> None:
    if room.locked and not (roles.is_owner(room, who) or roles.acts_as_host(room, who)):
        raise Forbidden(_("This room is locked. Ask the host to unlock it."))
    if len(room.roster) >= (most := room.kind.most_seats):
        raise Refused(_("This room is full: it holds %(most)d people.") % {"most": most})


def check_new_bot(room: Room, who: Who) -> None:
    roles.require_host(room, who)
    if room.real_dice:
        raise Refused(_("Bots cannot roll real dice."))
    if len(room.next_lineup) >= MOST_PLAYERS:
        raise Refused(_("All twelve seats are taken."))
    check_new_seat(room, who)


def check_leave(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    if who not in room.holders.keepers(seat):
        raise Forbidden(_("That is not your seat."))


def check_rename(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    """Allow its person; or, for a name that is nobody's yet, its typist and the hosts."""
    if seat.bot or room.holders.people(seat) or not roles.acts_as_host(room, who, presence):
        check_leave(room, who, presence, seat)


def check_sit_out(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    if seat.bot:
        raise Refused(_("A bot cannot sit out. Remove it instead."))
    if who not in room.holders.hands(seat):
        roles.require_host(room, who, presence)


def check_remove(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    _require_power_over(room, who, presence, seat)
    if seat == roles.owners_seat(room) or who in room.holders.people(seat):
        raise Forbidden(_("Only %(name)s can give that seat up.") % {"name": seat})


# Hosts


def check_appoint(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    """Allow a host to make a host, or to unmake any but the owner."""
    if not roles.is_host(room, who):
        raise Forbidden(_("Only the host can do that."))
    _require_person(room, seat)
    if room.owner_id in room.holders.people(seat):
        raise Forbidden(_("The room’s owner is always a host."))


def check_hand_over(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    if not roles.is_owner(room, who):
        raise Forbidden(_("Only the room’s owner can give it away."))
    check_appoint(room, who, presence, seat)


# Lending


def check_lend(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    """Allow whoever answers for the seat or, while nobody is there to play it, a host."""
    if seat.bot:
        raise Refused(_("Only a person’s seat can be lent."))
    if who not in room.holders.keepers(seat):
        _require_power_over(room, who, presence, seat)
        if presence.attends(seat):
            raise Refused(_("%(name)s is here, and can lend their own seat.") % {"name": seat})
    if not possible_borrowers(room, seat):
        raise Refused(_("Nobody else is in the room to play that seat."))


def possible_borrowers(room: Room, seat: Seat) -> list[Seat]:
    hands = set(room.holders.hands(seat))
    return [other for other in room.roster if set(room.holders.people(other)) - hands]


def check_end_loan(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    """Allow either side. Once a typed name has its person, the typist too only borrows it."""
    if not lent_to(room, seat):
        raise Refused(_("That seat is not lent."))
    if who not in room.holders.hands(seat):
        _require_power_over(room, who, presence, seat)


def lent_to(room: Room, seat: Seat) -> list[Seat]:
    others = (seat.borrower_id, seat.typist_id if room.holders.people(seat) else None)
    return [other for other in room.roster if other.pk in others]


# Coming back


def check_give(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    """Allow a witness to vouch for whoever takes this seat."""
    roles.require_witness(room, who)
    if seat.bot:
        raise Refused(_("A bot’s seat cannot be given to anyone."))


def check_claim(room: Room, who: Who, seat: Seat) -> None:
    """Allow anyone to be given a seat, unless they are already somebody else here."""
    if seat.bot:
        raise Refused(_("A bot’s seat cannot be given to anyone."))
    if not (own := roles.own_seats(room, who)):
        roles.require_not_removed(room, who)
    for held in own:
        if held == seat or held.host or held.players.exists():
            raise Refused(
                _(
                    "This device is %(own)s in this room. %(name)s’s seat is for their own "
                    "device. If that is this one, leave the room as %(own)s first."
                )
                % {"own": held, "name": seat}
            )


def check_shut_out(room: Room, who: Who, presence: Presence, holder: Holder) -> None:
    """Allow a host to correct a witness's mistake, where the earlier browser is lost and cannot."""
    seat = require_seat(room, holder.seat_id)
    _require_power_over(room, who, presence, seat)
    if not holder.witness_id or holder.since + SETTLED_AFTER <= presence.now:
        raise Refused(_("That was more than a week ago, so the seat is now theirs."))
    if who in room.holders.people(seat) or roles.is_owner(room, holder.person_id):
        raise Forbidden(_("Only %(name)s can give that seat up.") % {"name": seat})


def _require_power_over(room: Room, who: Who, presence: Presence, seat: Seat) -> None:
    roles.require_host(room, who, presence)
    if seat.host and not roles.is_host(room, who):
        raise Forbidden(_("Only a host can do that to another host."))


def _require_person(room: Room, seat: Seat) -> None:
    if not room.holders.people(seat):
        raise Refused(_("Only someone on their own device can be a host."))
