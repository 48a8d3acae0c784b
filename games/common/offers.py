"""Which controls to show someone: those whose posts `access` would let through."""

from collections.abc import Callable

from games.common import access
from games.common.access import Who
from games.common.presence import Presence
from games.common.refusals import Refused
from games.models import Room, Seat

ON_THE_ROOM: dict[str, Callable[[Room, Who, Presence], object]] = {
    "start": access.require_starter,
    "end": access.require_ender,
}
ON_A_SEAT: dict[str, Callable[[Room, Who, Presence, Seat], object]] = {
    "skip": access.require_skipper,
    "deal-in": access.require_dealer,
    "stand-in": access.require_stand_in,
    "give-back": access.require_giver,
}


def offers(room: Room, who: Who, presence: Presence) -> list[str]:
    """Such as "start", or "skip-12" for seat 12 whenever its turn comes."""
    if not access.seats_of(room, who):
        return []
    asked = room, who, presence
    return [name for name, require in ON_THE_ROOM.items() if _allows(require, *asked)] + [
        f"{name}-{seat.pk}"
        for name, require in ON_A_SEAT.items()
        for seat in room.roster
        if _allows(require, *asked, seat)
    ]


def _allows(require: Callable[..., object], *asked: object) -> bool:
    try:
        require(*asked)
    except Refused:
        return False
    return True
