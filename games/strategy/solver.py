"""Solving a whole game."""

import numpy as np

from games.rules.ruleset import Ruleset
from games.strategy import race, rounds
from games.strategy.chase import chase_table
from games.strategy.odds import OddsTable, solved_rules
from games.strategy.plan import CHASED, plan_for
from games.strategy.race import Progress as Progress


def solve(rules: Ruleset, progress: Progress = iter) -> OddsTable:
    """Solve the game. `progress` wraps the main loop, as `tqdm` does."""
    rules = solved_rules(rules)
    plan = plan_for(rules)
    if rules.finish == "rounds":
        leads, wins = rounds.solve_duel(plan, progress)
        points = rounds.solve_solo(plan)
        return OddsTable(
            rules,
            wins,
            safe_lead=plan.far,
            leads=leads,
            points=points,
            grain=plan.grain,
            exact=plan.exact,
        )
    chase = np.zeros(0)
    if rules.finish in CHASED:
        on = chase_table(rules, plan.far, plan.grain, on_board=True)
        off = chase_table(rules, plan.far, plan.grain, on_board=False) if rules.opening else on
        chase = np.array([off, on])
    wins, turns = race.solve_duel(plan, chase, progress), race.solve_solo(plan)
    return OddsTable(rules, wins, turns, chase, plan.lead, grain=plan.grain, exact=plan.exact)
