"""Playing for points, which needs no solved table."""

from dataclasses import replace
from functools import lru_cache
from math import ceil

import numpy as np

from games.rules.ruleset import STEP, Ruleset, is_exact
from games.rules.state import State
from games.strategy.chase import FURTHEST, out_of_reach
from games.strategy.odds import solved_rules
from games.strategy.rolls import Floats, Ints, group_rolls
from games.strategy.seats import chasers, rivals, score_to_beat, wins_at_target
from games.strategy.turn import Stakes, TurnValues, shared_reach, solve_turn

SETTLED = 1e-8
MOST_TRIES = 200


def points_per_turn(rules: Ruleset) -> float:
    """Return the best average turn, less penalties, on the board and far from the end."""
    if not rules.three_farkles_penalty:
        return STEP * average_turn(rules)
    # What one and two farkles in a row cost, against none. Each is a turn's worth, less the mean.
    after_farkle = np.array([0.0, 0.0, -rules.three_farkles_penalty / STEP])
    for _ in range(MOST_TRIES):
        turns = (Stakes(_as_points, np.array([worth]), _enough(rules)) for worth in after_farkle)
        mean, *more = (
            solve_turn(without_wins(rules), one, on_board=True).start[0] for one in turns
        )
        change = np.array(more) - mean - after_farkle[:2]
        if abs(change).max() < SETTLED:
            break
        after_farkle[:2] += change
    return STEP * float(mean)


def average_turn(rules: Ruleset) -> float:
    """Return the most that one turn by itself can average, in steps."""
    return float(_solve(without_wins(rules), True, shared_reach(0)).start[0])


def open_turn(rules: Ruleset) -> TurnValues:
    """Return the expected points of each choice, on the board and far from the target."""
    return _solve(without_wins(rules), True, _enough(rules))


def points_turn(state: State, reach: int) -> TurnValues:
    """Return the expected points of each choice in the mover's turn, up to `reach` turn points."""
    rules, mover = state.rules, state.mover
    room = (rules.target - mover.score) // STEP if is_exact(rules) else None
    return _solve(without_wins(rules), mover.on_board, shared_reach(reach), goal=room, room=room)


def steady_turn(state: State, reach: int) -> TurnValues:
    """Value the choices as `points_turn` does, but near the finish more is not always better."""
    rules, mover = state.rules, state.mover
    to_target = (rules.target - mover.score) // STEP
    need, prize = 0, average_turn(rules)  # Ending the game saves a turn.
    goal = to_target if wins_at_target(rules) or not (state.round or chasers(state)) else None
    if state.last_round and rivals(state):
        need = max(0, (score_to_beat(state) - mover.score) // STEP + 1)
        if not chasers(state):
            goal, prize = need, 1
    elif goal is None:
        return points_turn(state, reach)
    return _solve(
        without_wins(rules),
        mover.on_board,
        shared_reach(reach),
        need=need,
        goal=goal,
        prize=prize,
        room=to_target if is_exact(rules) else None,
        bust=mover.score // STEP if rules.finish == "exact" else 0,
    )


def turn_toward(
    goal: int, rules: Ruleset, *, on_board: bool, need: int = 0, room: int | None = None
) -> float:
    """Return a turn's worth in steps, if only the points from `need` to `goal` count."""
    return float(_solve(without_wins(rules), on_board, 0, need=need, goal=goal, room=room).start[0])


@lru_cache(maxsize=1024)
def _solve(
    rules: Ruleset,
    on_board: bool,
    reach: int,
    *,
    need: int = 0,
    goal: int | None = None,
    prize: float = 0,
    room: int | None = None,
    bust: int = 0,
) -> TurnValues:
    """Solve a turn where points below `need` are worthless, and from `goal` on earn `prize`."""

    def bank(points: Ints) -> Floats:
        worth = points if goal is None else np.where(points < goal, points, goal + prize)
        return np.where(points < need, 0.0, worth)

    horizon = max(reach, need) + _enough(rules) if goal is None else goal
    rooms = None if room is None else np.array([room])
    stakes = Stakes(bank, np.zeros(1), max(horizon, room or 0), bust=-bust, room=rooms)
    return solve_turn(rules, stakes, on_board=on_board, reach=reach)


def _as_points(points: Ints) -> Floats:
    return points.astype(float)


@lru_cache(maxsize=256)
def _enough(rules: Ruleset) -> int:
    """Find the turn points at which no roll is likely to add what it risks, or none gets to."""
    rules = without_wins(rules)
    rolls = group_rolls(rules)
    if rules.must_roll_hot_dice or rules.round_bank or not rolls.farkle.all():
        return out_of_reach(rules)
    return min(FURTHEST, ceil(float((rolls.gain_chance @ rolls.gains / rolls.farkle).max())))


@lru_cache(maxsize=256)
def without_wins(rules: Ruleset) -> Ruleset:
    """Return the rules with a roll that wins at once counted as the points that it shows."""
    return replace(solved_rules(rules), six_of_a_kind_wins=False, all_ones_win=False)
