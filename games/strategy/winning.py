"""Playing to win: the mover's turn, rebuilt from a solved table."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from games.rules.order import end_turn
from games.rules.ruleset import STEP, is_exact
from games.rules.state import Outcome, State, Turn
from games.strategy.chances import chance_after_bank, footing, table_chances
from games.strategy.odds import OddsTable
from games.strategy.rolls import Floats, Ints
from games.strategy.seats import chasers, score_to_beat, turns_to_play, wins_at_target
from games.strategy.turn import Stakes, TurnValues, shared_reach, solve_turn


def winning_turn(state: State, table: OddsTable, reach: int) -> TurnValues:
    """Return the mover's chance after each choice or, alone, what `solo_worth` will then be."""
    # Every decision of a turn reads the same values, as does the next turn if no score has changed.
    turns = max(player.reached for player in state.players)
    before = replace(state, turn=Turn(), offer=None, last=None, turns=turns)
    return _solve(before, table, shared_reach(reach))


def winning_chances(state: State, table: OddsTable) -> list[float]:
    """Return every seat's chance as the mover's turn begins, or once the game is over."""
    chances = table_chances(state, table)
    if state.to_move is None or state.round or state.offer or not state.closing:
        return chances
    if not chasers(state):
        return chances
    # No table holds a round that was closed before its last turn.
    return with_chance(chances, state.to_move, float(winning_turn(state, table, 0).start[0]))


def with_chance(chances: list[float], player: int, chance: float) -> list[float]:
    """Change one player's chance. The others share the rest in the same proportion as before."""
    rest = sum(chances[:player] + chances[player + 1 :])
    scale = (1 - chance) / rest if rest else 0.0
    return [chance if seat == player else old * scale for seat, old in enumerate(chances)]


def solo_worth(state: State, table: OddsTable) -> float:
    """Value a solo turn's start: minus the turns to expect or, over rounds, the final score."""
    player = state.players[0]
    if state.round:
        if state.over:
            return player.score
        to_come = table.points[turns_to_play(state, 0), int(player.on_board)]
        return STEP * (footing(state, 0) + float(to_come))
    if state.over:
        return 0.0 if state.winner is not None else -float(table.turns[0])
    if state.closing:
        return float(winning_turn(state, table, 0).start[0]) - 1
    return -float(table.turns[footing(state, 0)])


@lru_cache(maxsize=1024)  # Each is some 5 KB, and a busy server has a turn open in every room.
def _solve(state: State, table: OddsTable, reach: int) -> TurnValues:
    rules, score = state.rules, state.mover.score // STEP
    solo = len(state.players) == 1

    def ending(outcome: Outcome) -> float:
        assert state.to_move is not None
        after = end_turn(state, outcome)
        return solo_worth(after, table) if solo else table_chances(after, table)[state.to_move]

    stakes = Stakes(
        bank=partial(_solo_after_bank if solo else chance_after_bank, state, table),
        farkle=np.array([ending("farkle")]),
        horizon=_horizon(state, table, reach),
        bust=ending("bust") if is_exact(rules) else 0.0,
        six=ending("six") if solo else 1.0,
        room=np.array([rules.target // STEP - score]) if is_exact(rules) else None,
    )
    return solve_turn(table.rules, stakes, on_board=state.mover.on_board, reach=reach)


def _horizon(state: State, table: OddsTable, reach: int) -> int:
    rules, score = state.rules, state.mover.score
    if state.round:
        return reach + table.safe_lead
    if wins_at_target(rules) or len(state.players) == 1:
        return (rules.target - score) // STEP
    goal = score_to_beat(state) if state.last_round else rules.target
    return max(reach, (goal - score) // STEP + 1) + (table.safe_lead if chasers(state) else 0)


def _solo_after_bank(state: State, table: OddsTable, points: Ints) -> Floats:
    total = state.mover.score // STEP + points
    if state.round:
        worth: Floats = STEP * (total + table.points[turns_to_play(state, 0) - 1, 1])
        return worth
    return np.zeros(total.shape) if state.closing else -table.turns.take(total, mode="clip")
