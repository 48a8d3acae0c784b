"""What a roll risks, and what a bank settles."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache

from games.rules.engine import play
from games.rules.moves import Move
from games.rules.order import leader
from games.rules.ruleset import Ruleset, is_exact
from games.rules.scoring import DICE, FACES, Faces, keeps, rolls, wins_at_once
from games.rules.setbacks import FARKLES_FOR_PENALTY
from games.rules.state import State


@dataclass(frozen=True)
class Risk:
    farkle: float
    bust: float

    @property
    def either(self) -> float:
        return self.farkle + self.bust


def risk_of_rolling(state: State, turn_points: int, dice: int) -> Risk:
    rules, ways_to_fall = state.rules, len(FACES) ** dice
    least, bust = _least_keeps(rules, dice), 0
    if is_exact(rules):
        room = rules.target - state.mover.score - turn_points
        bust = sum(ways for points, ways in least.items() if points > room)
    return Risk(least[0] / ways_to_fall, bust / ways_to_fall)


def bank_loses(state: State, keep: Faces) -> bool:
    """Whether this bank leaves its player no way to win."""
    if not state.last_round:
        return False
    after = play(state, Move("bank", keep))
    ahead = leader(after)
    if ahead is None or ahead == state.to_move:
        return False
    may_fall = state.rules.bump != "no" or after.players[ahead].farkles == FARKLES_FOR_PENALTY - 1
    return after.over or not may_fall


@lru_cache(maxsize=256 * DICE)
def _least_keeps(rules: Ruleset, dice: int) -> Counter[int]:
    """The ways that a roll can fall, by the fewest points that it lets one keep."""
    least: Counter[int] = Counter()
    for roll, ways in rolls(dice).items():
        if not wins_at_once(roll, rules):
            least[min(keeps(roll, rules).values(), default=0)] += ways
    return least
