"""The pass over a turn's points that values every choice: where the solver's time goes.

Arrays are [turn points, hand, position]. A call to NumPy costs as much as thousands of values, so
each row takes few calls, and rows where little is worth rolling take smaller ones.

Three things keep a pass short, and none changes a value by as much as 0.000001. It starts below the
turn points at which no roll beats a bank. Where more points are never worse, only the richest keep
of each size is valued. And batches of positions run in single precision.
"""

from collections.abc import Callable
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from games.strategy.rolls import Floats, Groups, Ints, Rolls

FORBIDDEN = -np.inf
NEGLIGIBLE = 1e-9
LONGEST_FORCED_RUN = 60  # A run of rolls that cannot be banked all but never lasts longer.
CELLS_AT_ONCE = 2048
ROWS_UNCHECKED = 12

Roller = Callable[[int, Floats], None]  # writes the worth of rolling each hand at these points


class Exact(NamedTuple):
    """A target that must be hit exactly."""

    room: Ints  # the points to it
    bust: Floats


class Banks(NamedTuple):
    legal: Floats  # runs past the horizon by the richest keep and 2
    ceiling: Floats  # [turn points, position]: no bank of so many or fewer is worth more
    orderly: int  # From these turn points on, more is never worse, whatever dice are left.


def sweep(rolls: Rolls, banks: Banks, missed: Floats, reach: int, exact: Exact | None) -> Floats:
    """Work out the worth of rolling each hand with up to `reach` turn points.

    `missed` is what each hand gets from its rolls that offer no keep. Turn points only grow, so
    the pass works down from the horizon.
    """
    bank = banks.legal
    best = bank.copy()  # the better of banking and rolling on
    top = len(bank) - rolls.most - 2
    if exact:
        top = int(exact.room.max())
    elif (bank[-2:, :, 0] == FORBIDDEN).any():
        groups = rolls.stages[0 if banks.orderly <= top else -1]
        _roll_on_past(top, best, _roller(groups, best, missed, None))
    else:
        top = _last_worth_rolling(rolls, banks, missed, reach, top)
    roll = np.full_like(best[: max(top, reach) + 1], FORBIDDEN)
    banked = rolls.hands  # Hands of up to so many dice have been banked in every row so far.
    for groups in rolls.stages:
        last = 0 if groups is rolls.stages[-1] else max(banks.orderly - 1, 0)
        if top < last or groups.banking > banked:
            continue
        roll_at = _roller(groups, best, missed, exact)
        while top >= last and groups.banking <= banked:
            low = max(last, top - ROWS_UNCHECKED) if groups.banking else last
            for points in range(top, low - 1, -1):
                rolled = roll[points]
                roll_at(points, rolled)
                np.maximum(bank[points], rolled, out=best[points])
            checked = slice(low, top + 1), slice(groups.banking)
            rows, hands, _ = (roll[checked] > bank[checked]).nonzero()
            if len(rows):  # A row rests on those above it, so the highest of these still holds.
                low, banked = low + int(rows[-1]), int(hands[rows == rows[-1]][0])
            top = low - 1
    return roll[: reach + 1]


def _last_worth_rolling(rolls: Rolls, banks: Banks, missed: Floats, least: int, most: int) -> int:
    """Find the turn points above which no roll beats a bank, even with the best keep on offer."""
    hands = slice(int((rolls.farkle < 1).sum()))
    chance, missed = rolls.gain_chance[hands].astype(missed.dtype), missed[hands] - NEGLIGIBLE
    at_once = CELLS_AT_ONCE // missed.shape[-1]
    for end in range(most + 1, least, -at_once):
        start = max(least, end - at_once)
        ahead = banks.ceiling.take(np.arange(start, end)[:, None] + rolls.gains, axis=0)
        tempting = chance @ ahead + missed > banks.legal[start:end, hands]
        if tempting.any():
            return start + int(np.flatnonzero(tempting.any(axis=(1, 2)))[-1])
    return least


def _roll_on_past(horizon: int, best: Floats, roll_at: Roller) -> None:
    """Value the hands that cannot bank even past the horizon, where more points change little.

    There only odd and even turn points still differ, if a bank has to be round.
    """
    forced = best[horizon : horizon + 2, :, :1] == FORBIDDEN
    period = 1 if np.array_equal(*forced) else 2
    np.copyto(best[horizon:], 0, where=best[horizon:] == FORBIDDEN)
    rolled = np.zeros_like(best[:period])
    for _ in range(LONGEST_FORCED_RUN):
        before = rolled.copy()
        for odd in range(period):
            roll_at(horizon + odd, rolled[odd])
            np.copyto(best[horizon + odd :: period], rolled[odd], where=forced[odd])
        if abs(rolled - before).max() < NEGLIGIBLE:
            break


def _roller(groups: Groups, best: Floats, missed: Floats, exact: Exact | None) -> Roller:
    (_, hands, positions), count = best.shape, groups.ranks[0]
    places = best.reshape(-1, positions)
    chance = groups.chance.astype(best.dtype, copy=False)
    worth = np.empty((hands + sum(groups.ranks), positions), best.dtype)
    worth[:hands] = missed
    outcomes, chosen = worth[: hands + count], worth[hands : hands + count]
    choose = _chooser(groups, worth[hands:])

    def roll_at(points: int, out: Floats) -> None:
        choose(places[points * hands :])
        chance.dot(outcomes, out)

    if not exact:
        return roll_at
    nearest = exact.room.min()

    def roll_short_of_target(points: int, out: Floats) -> None:
        choose(places[points * hands :])
        # A roll whose every keep is forbidden is a bust.
        np.copyto(chosen, exact.bust, where=chosen == FORBIDDEN)
        chance.dot(outcomes, out)
        if points >= nearest:
            np.copyto(out, FORBIDDEN, where=points >= exact.room)

    return roll_short_of_target


def _chooser(groups: Groups, worth: Floats) -> Callable[[Floats], object]:
    """Make a function that puts each group's best keep at the head of `worth`."""
    chosen, keeps = worth[: groups.ranks[0]], groups.keeps
    if worth.shape[-1] == 1 and len(groups.ranks) > 2:  # Calls cost more than repeated keeps do.
        every = np.empty((*keeps.shape, 1), worth.dtype)
        return lambda places: np.maximum.reduce(places.take(keeps, 0, every, "clip"), out=chosen)
    ends = accumulate(groups.ranks)
    pairs = [(chosen[: end - start], worth[start:end]) for start, end in pairwise(ends)]

    def choose(places: Floats) -> None:
        places.take(groups.packed, 0, worth, "clip")  # Other modes copy `out` first.
        for best, rank in pairs:
            np.maximum(best, rank, out=best)

    return choose
