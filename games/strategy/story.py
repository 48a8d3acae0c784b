"""The few facts that tell the story of a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from games.rules.playback import Step
from games.rules.state import EndedTurn


@dataclass(frozen=True)
class TurningPoint:
    move: int
    player: int  # the winner or, where nobody won, whoever it helped
    gain: float


@dataclass(frozen=True)
class NotableTurn:
    move: int  # the one that ended it
    player: int
    points: int


@dataclass(frozen=True)
class Story:
    turning_point: TurningPoint | None  # the move that did most for the winner
    biggest_turn: NotableTurn | None
    costliest_farkle: NotableTurn | None  # by the turn points and the penalty that it cost


def tell(steps: Sequence[Step], worths: Sequence[Sequence[float]]) -> Story:
    """Pick out a game's notable moments, from its moves and each state's worth to each seat."""
    winner = steps[-1].after.winner if steps else None
    swings = [
        TurningPoint(number, seat, new - old)
        for number, (before, after) in enumerate(pairwise(worths), 1)
        for seat, (old, new) in enumerate(zip(before, after, strict=True))
        if new > old and winner in (None, seat)
    ]
    banks, farkles = [], []
    for step in steps:
        number, ended = step.number, step.ended
        if ended and ended.outcome == "bank":
            banks.append(NotableTurn(number, ended.player, ended.points))
        if ended and (cost := _cost_of_farkles(ended)):
            farkles.append(NotableTurn(number, ended.player, cost))
    return Story(
        max(swings, key=lambda swing: swing.gain, default=None),
        max(banks, key=lambda turn: turn.points, default=None),
        max(farkles, key=lambda turn: turn.points, default=None),
    )


def _cost_of_farkles(ended: EndedTurn) -> int:
    """Return what farkles cost a turn. One that ends in a bank lost only its called farkle."""
    return ended.lost - min(ended.points, 0) if ended.outcome in ("farkle", "bank") else 0
