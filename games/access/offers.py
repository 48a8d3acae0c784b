"""Which controls to show someone: those whose posts would be accepted."""

from collections.abc import Callable, Mapping

from games.access import game_rights, roles, seat_rights
from games.access.presence import Presence
from games.access.roles import Who
from games.access.seat_rights import SeatCheck
from games.models import Room
from games.web.refusals import Refused

# These change as people come and go, so a page holds them all and is told which to show.
ON_THE_ROOM: dict[str, Callable[[Room, Who, Presence], object]] = {
    "start": game_rights.check_start,
    "end": game_rights.check_end,
    "close": game_rights.check_last_round,
}
ON_A_SEAT: dict[str, SeatCheck] = {
    "skip": game_rights.check_skip,
    "nudge": game_rights.check_nudge,
    "deal-in": game_rights.check_deal_in,
    "stand-in": game_rights.check_stand_in,
    "lend": seat_rights.check_lend,
}
# These hold until the page is fetched again.
LASTING: dict[str, SeatCheck] = {
    "sit_out": seat_rights.check_sit_out,
    "rename": seat_rights.check_rename,
    "leave": seat_rights.check_leave,
    "remove": seat_rights.check_remove,
    "appoint": seat_rights.check_appoint,
    "hand_over": seat_rights.check_hand_over,
    "end_loan": seat_rights.check_end_loan,
    "give": seat_rights.check_give,
}


def offers(room: Room, who: Who, presence: Presence) -> list[str]:
    """Return such facts as "start", or "skip-12" for seat 12 whenever its turn comes."""
    if not roles.seats_of(room, who):
        return []
    asked = room, who, presence
    return allowed(ON_THE_ROOM, *asked) + [
        f"{name}-{seat.pk}" for seat in room.roster for name in allowed(ON_A_SEAT, *asked, seat)
    ]


def allowed(checks: Mapping[str, Callable[..., object]], *asked: object) -> list[str]:
    return [name for name, check in checks.items() if not _refusal(check, *asked)]


def why_not(check: Callable[..., object], *asked: object) -> str:
    """Return the reason that a check would refuse with, or nothing."""
    return str(_refusal(check, *asked) or "")


def _refusal(check: Callable[..., object], *asked: object) -> Refused | None:
    try:
        check(*asked)
    except Refused as refusal:
        return refusal
    return None
