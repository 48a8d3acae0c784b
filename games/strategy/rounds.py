"""Solving a game of so many rounds, where only the lead matters and no position comes again."""

from functools import partial
from itertools import product

import numpy as np

from games.strategy.plan import Plan
from games.strategy.race import Progress
from games.strategy.rolls import Floats, Ints
from games.strategy.turn import Stakes, batches, solve_turn

TIE = 0.5  # the lead of one who reached a tied score first


def solve_duel(plan: Plan, progress: Progress) -> tuple[Floats, Floats]:
    """Solve rounds for two. Returns the leads solved, and the chances as in `OddsTable.wins`."""
    rules, turns = plan.rules, 2 * plan.rules.rounds
    ahead = np.append(TIE, np.arange(plan.grain, plan.widest(turns) + plan.grain, plan.grain))
    leads = np.concatenate([-ahead[::-1], ahead])
    wins = np.zeros((turns + 1, 2, 2, len(leads)))
    wins[0] = leads > 0
    boards = (False, True) if rules.opening else (True,)
    for left in progress(range(1, turns + 1)):
        for mine, theirs in product(boards, boards):
            # Someone off the board has no points, and so no lead.
            possible = (mine | (leads < 1)) & (theirs | (leads > -1))
            places = np.flatnonzero(possible & (abs(leads) <= plan.widest(left)))
            after = 1 - wins[left - 1, int(theirs), :, ::-1]
            solved = [_turn(plan, leads, run, after, on_board=mine) for run in batches(places)]
            wins[left, int(mine), int(theirs)] = np.interp(leads, leads[places], np.hstack(solved))
        if not rules.opening:
            wins[left] = wins[left, 1, 1]
    return leads, wins.clip(0, 1)


def solve_solo(plan: Plan) -> Floats:
    """Solve for the most points to expect. A roll that wins at once ends the game, adding none."""
    rules = plan.rules
    points = np.zeros((rules.rounds + 1, 2))
    for left, on_board in product(range(1, rules.rounds + 1), (0, 1)):
        later = points[left - 1]
        stakes = Stakes(
            partial(np.add, later[1]), later[on_board : on_board + 1], plan.far, six=0.0
        )
        turn = solve_turn(rules, stakes, on_board=bool(on_board or not rules.opening))
        points[left, on_board] = turn.start[0]
    return points


def _turn(plan: Plan, leads: Floats, places: Ints, after: Floats, *, on_board: bool) -> Floats:
    """Solve one turn. `after` is the mover's chance once it ends, by [on the board, lead]."""
    lead = leads[places].astype(int)

    def bank(points: Ints) -> Floats:
        every = np.arange(lead[0], lead[-1] + len(points))
        # A bank that ties has reached the score second.
        worth = np.interp(np.where(every, every, -TIE), leads, after[1])
        banked: Floats = worth[lead - lead[0] + points]
        return banked

    safe = leads[np.argmax(after[1] == after[1, -1])]  # More than this lead gains nothing.
    horizon = min(plan.far, max(0, int(safe) + 1 - lead[0]))
    stakes = Stakes(bank, after[int(on_board), places], horizon)
    return solve_turn(plan.rules, stakes, on_board=on_board).start
