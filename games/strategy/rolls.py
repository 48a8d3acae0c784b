"""Every roll of one to six dice, grouped by the choices that it offers."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.rules.ruleset import STEP, Ruleset
from games.rules.scoring import DICE, Faces, keeps, rolls

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


@dataclass(frozen=True, eq=False)
class Rolls:
    """The scoring rolls, laid out so that a few array operations value them all.

    A *hand* is what a player is about to roll: one to six dice and, for one who needs an opening
    in one roll, the same six again while they still wait for it. A keep leads to a place in an
    array of [turn points, hand], and is stored as the distance to that place.
    """

    hands: int
    keeps: Ints  # [rank, group], richest first; a group that runs out repeats its last
    ranks: tuple[int, ...]  # how many groups, from the left, have a first keep, a second, …
    chance: Floats  # [hand, group]
    farkle: Floats  # [hand]
    six: Floats  # [hand]: the chance of winning at once by six of a kind
    most: int  # the points of the richest keep


def hand(dice: int, *, waiting: bool = False) -> int:
    return dice - 1 + DICE * waiting


@lru_cache(maxsize=64)
def group_rolls(rules: Ruleset, *, waiting: bool = False) -> Rolls:
    hands = DICE * (1 + waiting)
    farkle, six = np.zeros(hands), np.zeros(hands)
    ways: Counter[tuple[int, frozenset[int]]] = Counter()
    for held in range(hands):
        count = held % DICE + 1
        for roll, falls in rolls(count).items():
            if rules.six_of_a_kind_wins and roll.count(roll[0]) == DICE:
                six[held] += falls / 6**count
            elif distances := _distances(roll, rules, hands, waiting=held >= DICE):
                ways[held, distances] += falls
            else:
                farkle[held] += falls / 6**count
    groups = sorted({distances for _, distances in ways}, key=len, reverse=True)
    chance = np.array(
        [[ways[held, group] / 6 ** (held % DICE + 1) for group in groups] for held in range(hands)]
    )
    ranks = tuple(sum(len(group) > rank for group in groups) for rank in range(len(groups[0])))
    ranked = np.column_stack(
        [sorted(group)[::-1] + [min(group)] * (len(ranks) - len(group)) for group in groups]
    )
    return Rolls(hands, ranked, ranks, chance, farkle, six, int(ranked.max()) // hands)


def _distances(roll: Faces, rules: Ruleset, hands: int, *, waiting: bool) -> frozenset[int]:
    # No keep is dropped for scoring less than another: near the target, less can be better.
    return frozenset(
        points // STEP * hands
        + hand(len(roll) - len(keep) or DICE, waiting=waiting and points < rules.opening)
        for keep, points in keeps(roll, rules).items()
    )
