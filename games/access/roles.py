"""What someone is to a room. A person is given by id, and is None for a browser without one.

Refusals here and beside are worded lazily: `offers.py` provokes dozens for each viewer, unread.
"""

from django.utils.translation import gettext_lazy as _

from games.access.presence import Presence, presence_in
from games.models import Game, Player, Room, Seat
from games.web.refusals import Forbidden

Who = int | None


def own_seats(room: Room, who: Who) -> list[Seat]:
    """Return the seats that are this person's: one at most, unless two guests were merged."""
    return [seat for seat in room.roster if who in room.holders.people(seat)]


def seats_of(room: Room, who: Who) -> list[Seat]:
    """Return the seats in someone's hands, their own first. Any makes them a member."""
    held = [seat for seat in room.roster if who in room.holders.hands(seat)]
    return sorted(held, key=lambda seat: who not in room.holders.people(seat))


def voices_of(room: Room, who: Who) -> list[Seat]:
    """Return the seats that someone may speak as: their own, and names that nobody else has."""
    return [seat for seat in seats_of(room, who) if who in room.holders.keepers(seat)]


def players_of(room: Room, game: Game, who: Who) -> list[Player]:
    return [player for player in game.lineup if who in room.holders.hands(player.seat)]


def is_playing(room: Room, who: Who) -> bool:
    """Tell whether they are still in the game in progress or, between games, in the next."""
    seats = [one.seat for one in room.playing.still_in] if room.playing else room.next_lineup
    return any(who in room.holders.hands(seat) for seat in seats)


def is_owner(room: Room, who: Who) -> bool:
    return who is not None and room.owner_id == who


def owners_seat(room: Room) -> Seat | None:
    return next(iter(own_seats(room, room.owner_id)), None)


def is_host(room: Room, who: Who) -> bool:
    return any(seat.host for seat in own_seats(room, who))


def witnesses(room: Room) -> set[int]:
    """Return the hosts and the regulars."""
    trusted = (seat for seat in room.roster if seat.host or seat.regular)
    return {person for seat in trusted for person in room.holders.people(seat)}


def a_host_is_here(room: Room, presence: Presence) -> bool:
    hosts = (seat for seat in room.roster if seat.host)
    return any(presence.here(person) for seat in hosts for person in room.holders.people(seat))


def acts_as_host(room: Room, who: Who, presence: Presence | None = None) -> bool:
    """Tell whether they are a host, or a regular while no host is there."""
    if is_host(room, who):
        return True
    return who in witnesses(room) and not a_host_is_here(room, presence or presence_in(room))


def is_removed(room: Room, who: Who) -> bool:
    removed = room.seats.filter(status=Seat.Status.REMOVED)
    return who is not None and removed.filter(holders__person=who).exists()


def require_company(room: Room) -> None:
    """Refuse what makes sense only in a room that several people can share."""
    if not room.kind.has_company:
        raise Forbidden(room.kind.why_no_company)


def require_member(room: Room, who: Who) -> Seat:
    """Return the seat in whose name a member acts."""
    if seats := seats_of(room, who):
        return seats[0]
    raise Forbidden(_("Join the room first."))


def require_host(room: Room, who: Who, presence: Presence | None = None) -> None:
    if not acts_as_host(room, who, presence):
        raise Forbidden(_("Only the host can do that."))


def require_witness(room: Room, who: Who) -> Seat:
    if who not in witnesses(room):
        raise Forbidden(
            _("Only a host, or someone who has finished a game here with the host, can do that.")
        )
    return own_seats(room, who)[0]


def require_not_removed(room: Room, who: Who) -> None:
    if is_removed(room, who):
        raise Forbidden(
            _("The host removed you from this room. You cannot join it again until they let you.")
        )
