"""One turn, played as well as it can be for given stakes, for many positions at once."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from games.rules.ruleset import STEP, Ruleset
from games.rules.scoring import DICE
from games.strategy.rolls import Floats, Ints, Rolls, group_rolls, hand

FORBIDDEN = -np.inf
# A run of rolls that cannot be banked all but never lasts longer than this.
LONGEST_FORCED_RUN = 40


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

    @property
    def start(self) -> Floats:
        worth: Floats = self.roll[0, hand(DICE, waiting=self.waiting)]
        return worth.copy()  # A view would keep the whole turn in memory.


def solve_turn(rules: Ruleset, stakes: Stakes, *, on_board: bool) -> TurnValues:
    waiting = not on_board and rules.opening_in == "roll"
    rolls = group_rolls(rules, waiting=waiting)
    least = max(rules.minimum_bank, 0 if on_board else rules.opening) // STEP
    horizon = max(stakes.horizon, least)
    bank = _legal_banks(rules, rolls, stakes, least, horizon)
    roll = after_call = _sweep(rolls, stakes, bank, stakes.farkle, horizon)
    if rules.farkle_call:
        # A call starts again from nothing, and so without the opening, on as many dice.
        call = np.tile(after_call[0, -DICE:], (rolls.hands // DICE, 1))
        roll = _sweep(rolls, stakes, bank, np.maximum(stakes.farkle, call), horizon)
    return TurnValues(bank, roll, after_call, stakes.farkle, waiting)


def _legal_banks(rules: Ruleset, rolls: Rolls, stakes: Stakes, least: int, horizon: int) -> Floats:
    points = np.arange(horizon + rolls.most + 1)[:, None, None]
    worth = stakes.bank(points)
    bank = np.full((len(points), rolls.hands, len(stakes.farkle)), FORBIDDEN)
    bank[:, :DICE] = worth
    bank[:least] = FORBIDDEN
    if rules.must_roll_hot_dice:
        bank[:, hand(DICE)] = FORBIDDEN
    if stakes.room is not None:
        np.copyto(bank, worth[:, :1], where=points == stakes.room)
        np.copyto(bank, FORBIDDEN, where=points > stakes.room)
    return bank


def _sweep(rolls: Rolls, stakes: Stakes, bank: Floats, farkle: Floats, horizon: int) -> Floats:
    """The worth of rolling each hand. Turn points only grow, so work down from the horizon."""
    best = bank.copy()  # the better of banking and rolling on
    places = best.reshape(-1, best.shape[-1])
    roll = np.empty_like(best[: horizon + 1])
    roll[:] = rolls.farkle[:, None] * farkle + rolls.six[:, None] * stakes.six
    exact = stakes.room is not None
    if stakes.room is not None:
        np.copyto(roll, FORBIDDEN, where=np.arange(horizon + 1)[:, None, None] >= stakes.room)
    choose = _chooser(rolls, len(stakes.farkle))

    def scoring(points: int) -> Floats:
        chosen = choose(places[points * rolls.hands :])
        if exact:  # A roll whose every keep is forbidden is a bust.
            np.copyto(chosen, stakes.bust, where=chosen == FORBIDDEN)
        return rolls.chance @ chosen

    forced = bank[-1, :, 0] == FORBIDDEN
    if forced.any() and not exact:
        # Hands that cannot bank roll on even past the horizon, where more points change little.
        best[horizon:, forced] = stakes.farkle
        for _ in range(LONGEST_FORCED_RUN):
            best[horizon:, forced] = (roll[horizon] + scoring(horizon))[forced]
    for points in range(horizon, -1, -1):
        rolled = roll[points]
        rolled += scoring(points)
        np.maximum(bank[points], rolled, out=best[points])
    return roll


def _chooser(rolls: Rolls, positions: int) -> Callable[[Floats], Floats]:
    """A function from the places ahead to each group's best keep: where the solver's time goes."""
    if positions == 1:  # For one position, calls cost more than the repeated keeps do.
        return lambda places: np.maximum.reduce(places.take(rolls.keeps, axis=0, mode="clip"))
    keeps = np.concatenate([row[:size] for row, size in zip(rolls.keeps, rolls.ranks, strict=True)])
    worth = np.empty((len(keeps), positions))
    chosen, *lesser = np.split(worth, np.cumsum(rolls.ranks[:-1]))
    pairs = [(chosen[: len(rank)], rank) for rank in lesser]

    def choose(places: Floats) -> Floats:
        places.take(keeps, axis=0, out=worth, mode="clip")  # Other modes copy `out` first.
        for best, rank in pairs:
            np.maximum(best, rank, out=best)
        return chosen

    return choose
