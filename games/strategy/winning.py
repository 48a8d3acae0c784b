"""Playing to win: the mover's turn, rebuilt from a solved table."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from games.rules.order import end_turn
from games.rules.ruleset import STEP, is_exact
from games.rules.state import Outcome, State, Turn
from games.strategy.chances import chance_after_bank, footing, winning_chances
from games.strategy.odds import OddsTable
from games.strategy.seats import score_to_beat
from games.strategy.turn import Stakes, TurnValues, solve_turn


def winning_turn(state: State, table: OddsTable, reach: int) -> TurnValues:
    """The mover's chance after each choice or, alone, minus the turns that will then be left."""
    goal = state.rules.target if state.closer is None else score_to_beat(state)
    lead = table.safe_lead if len(state.players) > 1 else 0
    horizon = max(reach, (goal - state.mover.score) // STEP) + lead
    # Every decision of a turn reads the same values.
    return _solve(replace(state, turn=Turn(), offer=None, last=None), table, horizon)


def turns_left(state: State, table: OddsTable) -> float:
    """The turns that a solo player can expect from the start of this one."""
    if state.over:
        return 0.0 if state.winner is not None else float(table.turns[0])
    return float(table.turns[footing(state.mover, state.rules)])


@lru_cache(maxsize=64)
def _solve(state: State, table: OddsTable, horizon: int) -> TurnValues:
    rules, score = state.rules, state.mover.score // STEP
    solo = len(state.players) == 1

    def ending(outcome: Outcome) -> float:
        assert state.to_move is not None
        after = end_turn(state, outcome)
        return -turns_left(after, table) if solo else winning_chances(after, table)[state.to_move]

    stakes = Stakes(
        bank=(
            (lambda points: -table.turns.take(score + points, mode="clip"))
            if solo
            else partial(chance_after_bank, state, table)
        ),
        farkle=np.array([ending("farkle")]),
        horizon=horizon,
        bust=ending("bust") if is_exact(rules) else 0.0,
        six=ending("six"),
        room=np.array([rules.target // STEP - score]) if is_exact(rules) else None,
    )
    return solve_turn(table.rules, stakes, on_board=state.mover.on_board)
