"""Every roll of the dice, grouped by the choices that it offers."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from games.rules.ruleset import STEP, Ruleset
from games.rules.scoring import DICE, keeps, rolls, wins_at_once

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]
Offers = frozenset[tuple[int, int]]  # each keep of a roll, as its points and the dice to roll next
Chances = dict[frozenset[int], Floats]  # each hand's, by the distances that a roll offers


@dataclass(frozen=True, eq=False)
class Groups:
    """Scoring rolls, laid out so that a few array operations value them all.

    A keep leads to a place in an array of [turn points, hand], and is stored as the distance to
    that place. Rolls that offer the same keeps are a group.
    """

    keeps: Ints  # [rank, group], richest first; a group that runs out repeats its last
    ranks: tuple[int, ...]  # how many groups, from the left, have a first keep, a second, …
    packed: Ints  # the same without the repeats, rank after rank
    chance: Floats  # [hand, outcome]: first 1 for what the hand itself misses, then each group
    banking: int  # They hold only while every hand of up to so many dice is banked.


@dataclass(frozen=True, eq=False)
class Rolls:
    """What can come of each hand.

    A *hand* is what a player is about to roll: one to six dice and, for one who needs an opening
    in one roll, the same six again while they still wait for it.
    """

    # The last has every keep. Those before it have fewer, for where more points are never worse.
    stages: tuple[Groups, ...]
    farkle: Floats  # [hand]; 1 for more dice than the game has
    six: Floats  # [hand]: the chance of winning at once
    gains: Ints  # the points that the richest keep of a roll can have, in order
    gain_chance: Floats  # [hand, gain]

    @property
    def hands(self) -> int:
        return len(self.farkle)

    @property
    def most(self) -> int:
        return int(self.gains[-1])


def hand(dice: int, *, waiting: bool = False) -> int:
    return dice - 1 + DICE * waiting


@lru_cache(maxsize=64 * DICE)
def offers(rules: Ruleset, dice: int) -> Mapping[Offers | None, int]:
    """Count the ways that the dice can fall, by their keeps. A roll that wins at once is None."""
    ways: Counter[Offers | None] = Counter()
    for roll, falls in rolls(dice).items():
        # No keep is dropped for scoring less than another: near the target, less can be better.
        offered = frozenset(
            (points, dice - len(keep) or rules.dice) for keep, points in keeps(roll, rules).items()
        )
        ways[None if wins_at_once(roll, rules) else offered] += falls
    return ways


@lru_cache(maxsize=64)
def group_rolls(rules: Ruleset, *, waiting: bool = False) -> Rolls:
    hands = DICE * (1 + waiting)
    farkle, six = np.zeros(hands), np.zeros(hands)
    groups: Chances = {}
    for held in range(hands):
        dice = held % DICE + 1
        if dice > rules.dice:
            farkle[held] = 1
            continue
        for offered, falls in offers(rules, dice).items():
            if offered:
                distances = frozenset(
                    points // STEP * hands
                    + hand(left, waiting=held >= DICE and points < rules.opening)
                    for points, left in offered
                )
                chances = groups.setdefault(distances, np.zeros(hands))
            else:
                chances = six if offered is None else farkle
            chances[held] += falls / 6**dice
    fewer = [
        _lay_out(_richest(groups, hands, banking), banking)
        for banking in (rules.dice - 1, rules.dice - 2, 0)
    ]
    richest = fewer[0].keeps[0] // hands
    gains = np.array(sorted(set(richest.tolist())))
    gain_chance = fewer[0].chance[:, hands:] @ (richest[:, None] == gains)
    return Rolls((*fewer, _lay_out(groups, 0)), farkle, six, gains, gain_chance)


def _richest(groups: Chances, hands: int, banking: int) -> Chances:
    """Narrow the keeps to the richest for each hand, for where more points are never worse."""
    merged: Chances = {}
    for group, chances in groups.items():
        by_hand = {}
        for distance in sorted(group):
            held = distance % hands
            like = 0 if held < banking else held
            by_hand[like] = distance - held + like
        kept = frozenset(by_hand.values())
        merged[kept] = merged[kept] + chances if kept in merged else chances
    return merged


def _lay_out(groups: Chances, banking: int) -> Groups:
    ordered = sorted(groups, key=len, reverse=True)
    most = len(ordered[0])
    keeps = np.array([sorted(one)[::-1] + [min(one)] * (most - len(one)) for one in ordered]).T
    real = np.arange(most)[:, None] < [len(group) for group in ordered]
    chance = np.array([groups[group] for group in ordered]).T
    outcomes = np.hstack([np.eye(len(chance)), chance])
    return Groups(keeps.copy(), tuple(real.sum(axis=1).tolist()), keeps[real], outcomes, banking)
