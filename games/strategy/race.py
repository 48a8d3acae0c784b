"""Solving a race to the target: for two players, and for one."""

from collections.abc import Callable, Iterable
from functools import partial

import numpy as np

from games.rules.ruleset import STEP, is_exact
from games.strategy.newton import settle
from games.strategy.plan import CHASED, Plan
from games.strategy.rolls import Floats, Ints, hand
from games.strategy.turn import Stakes, batches, solve_turn

Progress = Callable[[range], Iterable[int]]

SURE = 1 - 1e-9  # stands for certainty where odds are needed


def solve_duel(plan: Plan, chase: Floats, progress: Progress) -> Floats:
    """Solve a race of two, from the highest sum of scores down.

    A position depends only on those with a higher sum, and on its mirror image.
    Positions are [seat, mine, theirs], by places in `plan.scores`. Unless the turns are equal,
    both players count as the first seat.
    """
    rules, scores = plan.rules, plan.scores
    target, size = rules.target // STEP, len(scores)
    seats = 2 if rules.finish == "equal_turns" else 1
    # The chance of one who has just ended a turn, by [seat, their score, the opponent's place].
    ended = np.ones((seats, target + plan.far + 1, size))
    if rules.finish in CHASED:
        need = np.arange(target, ended.shape[1])[:, None] - scores + 1
        ended[0, target:] -= chase[np.sign(scores), hand(rules.dice), need.clip(max=plan.far)]

    def turn(seat: int, mine: Ints, theirs: Ints, mirror: Floats) -> Floats:
        score, after = scores[mine], ended[seat]
        _fill_up(after, scores, mine, theirs, 1 - mirror)
        stakes = Stakes(
            bank=lambda points: after[(score + points).clip(max=len(after) - 1), theirs],
            farkle=1 - mirror,
            horizon=target + (0 if seat else plan.lead) - int(score[0]),
            bust=0.0 if rules.finish == "exact" else 1 - mirror,
            room=target - score if is_exact(rules) else None,
        )
        return solve_turn(rules, stakes, on_board=bool(score[0] or not rules.opening)).start

    def turns(seat: Ints, mine: Ints, theirs: Ints, which: Ints, mirror: Floats) -> Floats:
        seat, mine, theirs = seat[which], mine[which], theirs[which]
        kind = 2 * seat + ((mine > 0) | (not rules.opening))
        alike = np.split(np.arange(len(which)), np.flatnonzero(np.diff(kind)) + 1)
        runs = (run for part in alike for run in batches(part))
        return np.hstack([turn(seat[i[0]], mine[i], theirs[i], mirror[i]) for i in runs])

    wins = np.zeros((seats, size, size))
    # The logarithms of the odds run on so evenly that a guess from them often needs no second try.
    odds, twist, slopes = np.zeros((3, seats, size + 1, size + 1))
    for total in progress(range(2 * size - 2, -1, -1)):
        places = np.arange(max(0, total - size + 1), min(total, size - 1) + 1)
        seat, mine = np.repeat(np.arange(seats), len(places)), np.tile(places, seats)
        here, mirrors = (seat, mine, total - mine), np.arange(len(mine))[::-1]
        flat = _carried_on(odds, *here)
        guess = (1 + np.tanh(flat + _carried_on(twist, *here))) / 2
        slope = slopes[seat, (mine + 1).clip(max=size - 1), (total - mine + 1).clip(max=size - 1)]
        solved, slopes[here] = settle(partial(turns, *here), mirrors, guess, slope)
        wins[here], odds[here] = solved, np.arctanh((2 * solved - 1).clip(-SURE, SURE))
        twist[here] = odds[here] - flat
        for one, after in enumerate(np.split(1 - solved[mirrors], seats)):
            _fill_up(ended[one], scores, places, total - places, after)
    every = _between(scores, _between(scores, wins).swapaxes(1, 2)).swapaxes(1, 2).clip(0, 1)
    return every if seats == 2 else every[0]


def solve_solo(plan: Plan) -> Floats:
    """Solve for the fewest turns to the target. A bust that ends the game starts another."""
    rules, scores = plan.rules, plan.scores
    target = rules.target // STEP
    turns, slopes = np.zeros((target + 1, 1)), np.full(len(scores) + 1, 0.5)
    alone = np.array([0])

    def turn(place: int, restart: float, _: Ints, same: Floats) -> Floats:
        score = int(scores[place])
        _fill_up(turns, scores, np.array([place]), alone, same)
        stakes = Stakes(
            bank=lambda points: -turns.take(score + points, mode="clip"),
            farkle=-same,
            horizon=target - score,
            bust=-restart if rules.finish == "exact" else -same,
            six=0.0,
            room=np.array([target - score]) if is_exact(rules) else None,
        )
        return 1 - solve_turn(rules, stakes, on_board=bool(score or not rules.opening)).start

    def game(_: Ints, restart: Floats) -> Floats:
        left, rise = np.zeros((2, 1))
        for place in reversed(range(len(scores))):
            equation = partial(turn, place, restart[0])
            now, (slopes[place],) = settle(equation, alone, left + rise, slopes[[place + 1]])
            left, rise = now, now - left
            _fill_up(turns, scores, np.array([place]), alone, left)
        return left

    if rules.finish == "exact":
        settle(game, alone, np.zeros(1), np.zeros(1))
    else:
        game(alone, np.zeros(1))
    return turns[:, 0]


def _carried_on(values: Floats, seat: Ints, mine: Ints, theirs: Ints) -> Floats:
    """Guess a position's value from the three just above it, as if they lay in a plane."""
    across, beyond = values[seat, mine, theirs + 1], values[seat, mine + 1, theirs + 1]
    flat: Floats = values[seat, mine + 1, theirs] + across - beyond
    return flat


def _fill_up(table: Floats, scores: Ints, places: Ints, columns: Ints, values: Floats) -> None:
    """Write values at these scores, and a straight line from each to the next that is solved."""
    score = scores[places]
    gap = np.append(scores, scores[-1] + 1)[places + 1] - score
    steps = np.minimum(np.arange(gap.max())[:, None], gap - 1)
    table[score + steps, columns] = values + (table[score + gap, columns] - values) * steps / gap


def _between(scores: Ints, values: Floats) -> Floats:
    """Interpolate values for every score along the last axis, from those at these scores."""
    every = np.arange(scores[-1] + 1)
    return np.apply_along_axis(lambda row: np.interp(every, scores, row), -1, values)
