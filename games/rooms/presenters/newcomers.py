"""Who asks for a seat and who was let into one, as each viewer is told of it."""

from dataclasses import dataclass

from django.utils.crypto import salted_hmac

from games.access import roles, seat_rights
from games.access.offers import why_not
from games.access.presence import Presence
from games.access.roles import Who
from games.models import Holder, Room, Seat, SeatClaim, SeatJoin, Veto
from games.rooms.selectors import claims_in, joins_asked_of, let_in_to, vetoes_of
from games.rules.scoring import FACES

DICE_IN_A_SIGN = 3


@dataclass(frozen=True)
class Claim:
    id: int
    seat: Seat
    refused: bool
    possible: bool  # They may have become somebody else here, since they asked.
    sign: list[int]  # dice that both screens show, which tell apart two who claim one seat


@dataclass(frozen=True)
class Newcomers:
    claimable: list[Seat]  # of which this viewer may say "I am"
    yours: Claim | None
    witnesses: list[Seat]  # who could answer it
    to_answer: list[Claim]
    vetoes: list[Veto]
    to_shut_out: list[Holder]
    joins: list[SeatJoin]  # that wait for this viewer's consent


def present_newcomers(room: Room, who: Who, presence: Presence) -> Newcomers:
    claims, vetoes = claims_in(room), vetoes_of(who, room)
    yours = next((_claim(room, one) for one in claims if one.person_id == who), None)
    is_witness = who in roles.witnesses(room)
    undoable = {veto.holder_id for veto in vetoes if veto.stands}
    return Newcomers(
        claimable=_claimable(room, who),
        yours=yours,
        witnesses=[
            seat
            for seat in room.roster
            if (seat.host or seat.regular) and (not yours or seat != yours.seat)
        ],
        to_answer=[_claim(room, one) for one in claims if is_witness and not one.refused],
        vetoes=vetoes,
        joins=joins_asked_of(who, room),
        to_shut_out=[
            holder
            for holder in (let_in_to(room) if is_witness else ())
            if holder.pk not in undoable
            and not why_not(seat_rights.check_shut_out, room, who, presence, holder)
        ],
    )


def _claimable(room: Room, who: Who) -> list[Seat]:
    """Ask about one seat only, since what refuses the first refuses them all."""
    held = roles.seats_of(room, who)
    others = [one for one in room.seating if not one.bot and one not in held]
    return [] if not others or why_not(seat_rights.check_claim, room, who, others[0]) else others


def _claim(room: Room, claim: SeatClaim) -> Claim:
    digest = salted_hmac("games.claim", str(claim.pk), algorithm="sha256").digest()
    sign = [FACES[byte % len(FACES)] for byte in digest[:DICE_IN_A_SIGN]]
    possible = not why_not(seat_rights.check_claim, room, claim.person_id, claim.seat)
    return Claim(claim.pk, claim.seat, claim.refused, possible, sign)
