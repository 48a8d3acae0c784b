"""Playing for points, which needs no solved table."""

from dataclasses import replace
from functools import lru_cache
from math import ceil

import numpy as np

from games.rules.ruleset import STEP, Ruleset, is_exact
from games.rules.state import State
from games.strategy.odds import solved_rules
from games.strategy.rolls import Floats, Ints, group_rolls
from games.strategy.seats import chasers, score_to_beat
from games.strategy.turn import Stakes, TurnValues, solve_turn


def points_per_turn(rules: Ruleset) -> float:
    """The most that a turn is worth on average, on the board and far from the target."""
    return STEP * float(open_turn(rules).start[0])


def open_turn(rules: Ruleset) -> TurnValues:
    """The expected points of each choice, on the board and far from the target."""
    return _solve(rules, True, _enough(rules))


def points_turn(state: State, reach: int) -> TurnValues:
    """The expected points of each choice in the mover's turn, up to `reach` turn points."""
    rules, mover = state.rules, state.mover
    if is_exact(rules):
        room = (rules.target - mover.score) // STEP
        return _solve(rules, mover.on_board, room, goal=room)
    return _solve(rules, mover.on_board, max(reach, _enough(rules)))


def steady_turn(state: State, reach: int) -> TurnValues:
    """The same, but with an eye on the finish, where more points are not always better."""
    rules, mover = state.rules, state.mover
    if state.closer is not None:
        need = max(0, (score_to_beat(state) - mover.score) // STEP + 1)
        if chasers(state):
            return _solve(rules, mover.on_board, max(reach, need, _enough(rules)), need=need)
        return _solve(rules, mover.on_board, max(reach, need), need=need, goal=need, prize=1)
    if rules.finish == "last_round" and len(state.players) > 1:
        return points_turn(state, reach)
    room = (rules.target - mover.score) // STEP
    turn_saved = points_per_turn(rules) / STEP
    bust = mover.score // STEP if rules.finish == "exact" else 0
    return _solve(rules, mover.on_board, max(reach, room), goal=room, prize=turn_saved, bust=bust)


@lru_cache(maxsize=64)
def _solve(
    rules: Ruleset,
    on_board: bool,
    horizon: int,
    *,
    need: int = 0,
    goal: int | None = None,
    prize: float = 0,
    bust: int = 0,
) -> TurnValues:
    """Points below `need` are worth nothing, and those from `goal` on earn only the `prize`."""

    def bank(points: Ints) -> Floats:
        worth = points if goal is None else np.where(points < goal, points, goal + prize)
        return np.where(points < need, 0.0, worth)

    room = np.array([goal]) if is_exact(rules) and goal is not None else None
    stakes = Stakes(bank, np.zeros(1), horizon, bust=-bust, room=room)
    return solve_turn(_without_six(rules), stakes, on_board=on_board)


@lru_cache(maxsize=64)
def _enough(rules: Ruleset) -> int:
    """The turn points at which no roll is likely to add as much as it risks."""
    rolls = group_rolls(_without_six(rules))
    gain = rolls.chance @ (rolls.keeps[0] // rolls.hands)
    return ceil(float((gain / np.where(rolls.farkle, rolls.farkle, 0.02)).max()))


@lru_cache(maxsize=256)
def _without_six(rules: Ruleset) -> Ruleset:
    """A win has no price in points, so six of a kind counts as the points that it shows."""
    return replace(solved_rules(rules), six_of_a_kind_wins=False)
