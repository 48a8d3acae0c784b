"""How bad a choice was, from what it gave up."""

from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal, get_args

from games.strategy.advice import Option

Grade = Literal["best", "good", "inaccuracy", "mistake", "blunder"]
GRADES: tuple[Grade, ...] = get_args(Grade)
ERRORS = GRADES[2:]
# Of winning; to the target; of the final score; of this turn.
Measure = Literal["chance", "turns", "total", "points"]

# The least loss of each grade after "best". `python -m tests.benchmarks.strategy grades` fits
# the last three: of the easy bot's errors, half are good, and one in twenty is a blunder.
CHANCE_LOST = (0.0001, 0.009, 0.016, 0.03)
TURNS_LOST = (0.001, 0.17, 0.22, 0.35)
POINTS_LOST = (0.5, 130.0, 165.0, 190.0)
THRESHOLDS = {
    "chance": CHANCE_LOST,
    "turns": TURNS_LOST,
    "total": POINTS_LOST,
    "points": POINTS_LOST,
}
DECIDED = 0.05  # This near to losing or winning, even a wild choice moves the chance very little.


@dataclass(frozen=True)
class Loss:
    """What a choice is judged to have given up."""

    amount: float
    measure: Measure

    @property
    def grade(self) -> Grade:
        return GRADES[bisect_right(THRESHOLDS[self.measure], self.amount)]

    @property
    def cost(self) -> float:
        """In inaccuracies, the least loss that is an error, so that every measure compares."""
        return self.amount / THRESHOLDS[self.measure][1]


def weigh(played: Option, best: Option) -> Loss:
    """Judge a choice against the best. Reviews, practice and the coach all go by this."""
    lost, wasted = _lost(played, best), Loss(best.points - played.points, "points")
    if played.loses and not best.loses:  # However slim the chance, it was all that there was.
        return Loss(max(lost.amount, THRESHOLDS[lost.measure][-1]), lost.measure)
    if _is_decided(played, best):
        return max(lost, wasted, key=lambda loss: (GRADES.index(loss.grade), loss.cost))
    return lost


def marks(played: Option, best: Option) -> float:
    """Return a choice's accuracy: 1 for the best, falling evenly to 0 for a blunder.

    Alone, it falls to 0 only at the loss of a whole turn, and so follows the score.
    """
    loss = weigh(played, best)
    whole_turn = {"turns": 1.0, "total": max(best.points, POINTS_LOST[-1])}
    return max(0.0, 1 - loss.amount / whole_turn.get(loss.measure, THRESHOLDS[loss.measure][-1]))


def _lost(played: Option, best: Option) -> Loss:
    if played.chance is not None and best.chance is not None:
        return Loss(best.chance - played.chance, "chance")
    if played.turns is not None and best.turns is not None:
        return Loss(played.turns - best.turns, "turns")
    if played.total is not None and best.total is not None:
        return Loss(best.total - played.total, "total")
    return Loss(best.points - played.points, "points")


def _is_decided(played: Option, best: Option) -> bool:
    """Whether the game is as good as lost or won either way. A sure win wastes nothing."""
    if played.chance is None or best.chance is None:
        return False
    return best.chance < DECIDED or 1 - DECIDED < played.chance < 1
