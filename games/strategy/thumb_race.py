"""What the score changes in the rules of thumb: where the solver banks when it plays to win."""

from dataclasses import dataclass

from games.rules.ruleset import STEP, Ruleset
from games.rules.state import State
from games.strategy.odds import OddsTable
from games.strategy.positions import duel, length_of
from games.strategy.thumb import turning_point
from games.strategy.winning import winning_turn

FAR_BEHIND, NEAR_THE_END = (0.2, 0.6), (0.7, 0.9)  # how far through the game I am, and my rival
DICE_TOLD = (2, 3, 4)  # where a turn is most often decided


@dataclass(frozen=True)
class Shift:
    state: State
    bank_from: dict[int, int | None]  # by the dice left


def shift(rules: Ruleset, table: OddsTable, progress: tuple[float, float]) -> Shift:
    state = duel(rules, *progress)
    turn = winning_turn(state, table, int(length_of(rules)) // STEP)
    return Shift(state, {dice: turning_point(turn, dice) for dice in DICE_TOLD})
