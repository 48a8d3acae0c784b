"""One turn, played as well as it can be for given stakes, for many positions at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np

from games.rules.ruleset import STEP, Ruleset
from games.rules.scoring import DICE
from games.strategy.rolls import Floats, Ints, Rolls, group_rolls, hand
from games.strategy.sweep import FORBIDDEN, Banks, Exact, sweep

BATCH = 100  # positions valued together: few enough to stay in the processor's cache
ROUNDING = 1e-6  # A table can dip by this much where its true values do not.
REACH = 32  # Turns are valued this many points at a time, so that later decisions reuse them.


@dataclass(frozen=True)
class Stakes:
    """What each way of ending a turn is worth. Arrays have one entry for each position."""

    # Given turn points shaped [points, 1, 1], broadcasts to [points, dice left, position].
    bank: Callable[[Ints], Floats]
    farkle: Floats
    horizon: int  # from these turn points on, the player banks as soon as the rules allow
    bust: Floats | float = 0.0
    six: float = 1.0
    room: Ints | None = None  # the points to a target that must be hit exactly


@dataclass(frozen=True, eq=False)
class TurnValues:
    """The worth of each choice in a turn, as arrays of [turn points, hand, position]."""

    bank: Floats
    roll: Floats
    roll_after_call: Floats
    farkle: Floats
    waiting: bool  # the turn starts without the opening roll that it needs
    dice: int  # that it starts with

    @property
    def start(self) -> Floats:
        worth: Floats = self.roll[0, hand(self.dice, waiting=self.waiting)]
        return worth


def solve_turn(rules: Ruleset, stakes: Stakes, *, on_board: bool, reach: int = 0) -> TurnValues:
    """Work out the worth of each choice that leaves up to `reach` turn points."""
    waiting = not on_board and rules.opening_in == "roll"
    rolls, farkle = group_rolls(rules, waiting=waiting), stakes.farkle
    least = max(rules.minimum_bank, 0 if on_board else rules.opening) // STEP
    # The sweep counts from a farkle, which keeps the figures small enough for single precision.
    banks = _banks(rules, rolls, stakes, least, max(stakes.horizon, least, reach))
    bank = banks.legal
    missed = (rolls.six[:, None] * (stakes.six - farkle)).astype(bank.dtype)
    bust = (stakes.bust - farkle).astype(bank.dtype)
    exact = None if stakes.room is None else Exact(stakes.room, bust)
    roll = after_call = sweep(rolls, banks, missed, reach, exact) + farkle
    if rules.farkle_call:
        # A call starts again from nothing, and so without the opening, on as many dice.
        call = np.tile(after_call[0, -DICE:] - farkle, (rolls.hands // DICE, 1))
        missed += rolls.farkle[:, None] * call.clip(min=0)
        roll = sweep(rolls, banks, missed, reach, exact) + farkle
    return TurnValues(bank[: reach + 1] + farkle, roll, after_call, farkle, waiting, rules.dice)


def shared_reach(points: int) -> int:
    return (points // REACH + 1) * REACH


def batches(indexes: Ints) -> Iterator[Ints]:
    """Split positions into runs of even length, none longer than a batch."""
    if len(indexes):
        yield from np.array_split(indexes, -(-len(indexes) // BATCH))


def _banks(rules: Ruleset, rolls: Rolls, stakes: Stakes, least: int, horizon: int) -> Banks:
    points = np.arange(horizon + rolls.most + 2)[:, None, None]
    positions = len(stakes.farkle)
    precision = np.float64 if positions == 1 else np.float32
    worth: Floats = (stakes.bank(points) - stakes.farkle).astype(precision)
    bank: Floats = np.empty((len(points), rolls.hands, positions), precision)
    bank[:, :DICE] = worth
    bank[:, DICE:] = bank[:least] = FORBIDDEN
    if rules.must_roll_hot_dice:
        bank[:, hand(rules.dice)] = FORBIDDEN
    if rules.round_bank:
        bank[1::2] = FORBIDDEN
    if stakes.room is not None:
        np.copyto(bank, worth[:, :1], where=points == stakes.room)
        np.copyto(bank, FORBIDDEN, where=points > stakes.room)
    ceiling = worth.max(axis=1)
    uneven = (worth[:-1] > worth[1:] + ROUNDING) | (worth[:-1] != ceiling[:-1, None])
    orderly = int(np.flatnonzero(uneven).max(initial=-1)) // worth[0].size + 1
    if orderly:
        np.maximum.accumulate(ceiling, out=ceiling)
    jumpy = rules.round_bank or stakes.room is not None
    return Banks(bank, ceiling, len(points) if jumpy else orderly)
