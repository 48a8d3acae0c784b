"""What the score changes in the rules of thumb: where the solver banks when it plays to win."""

from games.rules.ruleset import STEP
from games.rules.state import State
from games.strategy.odds import OddsTable
from games.strategy.positions import length_of
from games.strategy.thumb import turning_point
from games.strategy.winning import winning_turn

FAR_BEHIND, NEAR_THE_END = (0.2, 0.6), (0.7, 0.9)  # how far through the game I am, and my rival
DICE_TOLD = 4  # With more left, a turn seldom holds enough to bank.


def limits_at(state: State, table: OddsTable) -> tuple[int | None, ...]:
    """Return the points to bank from with one to four dice left, in a turn from this state."""
    turn = winning_turn(state, table, int(length_of(state.rules)) // STEP)
    return tuple(turning_point(turn, dice) for dice in range(1, DICE_TOLD + 1))
