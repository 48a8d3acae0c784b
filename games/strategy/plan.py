"""How finely a game is solved, so that no rules take too long."""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from games.rules.ruleset import STEP, Ruleset, is_exact
from games.strategy.chase import FURTHEST, out_of_reach, safe_lead
from games.strategy.rolls import Ints, group_rolls
from games.strategy.turn import BATCH

CHASED = ("last_round", "equal_turns")  # the finishes where the target can still be overtaken
MOST_EFFORT = 140.0
FURTHEST_ESTIMATED = 1024
# Near the target each score is unlike the next, so all of these are solved.
LAST_SCORES, LAST_EXACT_SCORES = 8, 32


@dataclass(frozen=True)
class Plan:
    rules: Ruleset
    grain: int  # one score in so many is solved
    lead: int  # how far a turn is followed past the target
    far: int  # and how far at all, where there is no target or a score to chase
    exact: bool

    @property
    def scores(self) -> Ints:
        """The scores that are solved. The first has a row of its own, for being off the board."""
        target = self.rules.target // STEP
        every, last = np.arange(target), LAST_EXACT_SCORES if is_exact(self.rules) else LAST_SCORES
        solved = (every % self.grain == 0) | (every == 1) | (every >= target - last)
        return np.flatnonzero(solved)

    def widest(self, turns: int) -> int:
        """Return the lead that is all but never lost in so many turns of a game of rounds."""
        return round(self.far * (1 + sqrt(turns / 2) / 4))

    @property
    def effort(self) -> float:
        """A guess at the work of solving, in units that only compare one plan with another."""
        rules, groups = self.rules, group_rolls(self.rules).stages[-1]
        # A row of turn points: for each position, for each batch, and for a position by itself.
        cell = (sum(groups.ranks) + 4 * groups.ranks[0]) * 0.3e-9
        row = (8 + len(groups.ranks)) * 1e-6
        alone = 5e-6 + groups.keeps.size * 2e-9
        # Where more points can be worse, no row is cut short and more positions need a second try.
        jumpy = 3 if rules.round_bank or is_exact(rules) else 1
        boards = 2.5 if rules.opening else 1
        if rules.finish == "rounds":
            turns = 2 * rules.rounds
            leads = 2 * self.widest(turns) / self.grain
            rows = turns * boards * self.far * (1 + jumpy) / 5
            work = rows * (leads * cell + (leads / BATCH + 1) * row + alone)
        else:
            scores, target = len(self.scores), rules.target / STEP
            rows = scores * (target / 2 + self.lead) * jumpy * (1 + (rules.finish == "equal_turns"))
            work = 1.3 * rows * (scores * (cell + row / BATCH) + 2 * row + 4 * alone)
            work += scores * target * alone * (8 if rules.finish == "exact" else 2)
            work += boards * self.far**2 / self.grain * (cell + row / BATCH) / 2
        return work * (1 + rules.farkle_call)


def rough_effort(rules: Ruleset) -> float:
    """Guess the effort of `plan_for(rules)` quickly, without following any turn."""
    most = group_rolls(rules).most if rules.finish in (*CHASED, "rounds") else 0
    return min(MOST_EFFORT, Plan(rules, 1, most // 2, 2 * most, exact=True).effort)


def plan_for(rules: Ruleset) -> Plan:
    """Choose the finest plan whose effort is within `MOST_EFFORT`."""
    far = out_of_reach(rules) if rules.finish in (*CHASED, "rounds") else 0
    lead = safe_lead(rules) if rules.finish in CHASED else 0
    plan, grain = Plan(rules, 1, lead, far, exact=far < FURTHEST), 0
    while plan.effort > MOST_EFFORT and grain < FURTHEST_ESTIMATED:
        grain += 2  # An even grain holds the scores that round banks lead to.
        furthest = FURTHEST_ESTIMATED
        plan = Plan(rules, grain, min(lead, furthest // 2), min(far, furthest), exact=False)
    return plan
