"""How bad a choice was, from what it gave up."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import Literal, get_args

from games.strategy.advice import Basis

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)
ERRORS = GRADES[2:]

# The least loss of each grade after "best". `python -m tests.benchmarks.strategy grades` fits
# the last three: of the easy bot's errors, half are good, and one in twenty is a blunder.
CHANCE_LOST = (0.0001, 0.009, 0.016, 0.03)
TURNS_LOST = (0.001, 0.17, 0.22, 0.35)
POINTS_LOST = (0.5, 130.0, 165.0, 190.0)
DECIDED = 0.05  # This near to losing or winning, even a wild choice moves the chance very little.


def grade(loss: float, basis: Basis) -> Grade:
    return GRADES[bisect_right(_thresholds(basis), loss)]


def is_decided(chances: Sequence[float]) -> bool:
    """Whether the game is as good as lost, or as good as won, whichever of these is chosen."""
    return max(chances) < DECIDED or min(chances) > 1 - DECIDED


def marks(loss: float, basis: Basis) -> float:
    """Return a decision's accuracy: 1 for the best choice, falling evenly to 0 for a blunder."""
    blunder = _thresholds(basis)[-1]
    return max(0.0, 1 - loss / blunder)


def _thresholds(basis: Basis) -> tuple[float, ...]:
    return {"solo": TURNS_LOST, "total": POINTS_LOST}.get(basis, CHANCE_LOST)
