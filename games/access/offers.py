"""Which controls to show someone: those whose posts `access` would let through."""

from collections.abc import Callable

from games.access import access
from games.access.access import Who
from games.access.presence import Presence
from games.models import Room, Seat
from games.web.refusals import Refused

ON_THE_ROOM: dict[str, Callable[[Room, Who, Presence], object]] = {
    "start": access.require_starter,
    "end": access.require_ender,
    "close": access.require_closer,
    "take-over": access.require_successor,
}
ON_A_SEAT: dict[str, Callable[[Room, Who, Presence, Seat], object]] = {
    "skip": access.require_skipper,
    "nudge": access.require_nudger,
    "deal-in": access.require_dealer,
    "stand-in": access.require_stand_in,
    "give-back": access.require_giver,
    "sit-out": access.require_sitter,
}


def offers(room: Room, who: Who, presence: Presence) -> list[str]:
    """Such as "start", or "skip-12" for seat 12 whenever its turn comes."""
    if who is None:
        return []
    asked = room, who, presence
    seats = room.roster if access.seats_of(room, who) else []
    return [name for name, require in ON_THE_ROOM.items() if not _refusal(require, *asked)] + [
        f"{name}-{seat.pk}"
        for name, require in ON_A_SEAT.items()
        for seat in seats
        if not _refusal(require, *asked, seat)
    ]


def why_not(require: Callable[..., object], *asked: object) -> str:
    """The reason that a check of `access` would refuse with, or nothing."""
    return str(_refusal(require, *asked) or "")


def _refusal(require: Callable[..., object], *asked: object) -> Refused | None:
    try:
        require(*asked)
    except Refused as refusal:
        return refusal
    return None
