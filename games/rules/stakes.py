"""What a roll risks, and what a bank settles."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import lru_cache

from games.rules.choices import not_round, too_little
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.order import end_turn, leader
from games.rules.ruleset import Ruleset, is_exact
from games.rules.scoring import DICE, FACES, STEP, Faces, keeps, rolls, wins_at_once
from games.rules.state import State, Turn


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
    # Let every turn that is left go as badly as it can. A bump could undo any lead.
    while not after.over and state.rules.bump == "no":
        after = end_turn(after, "bust" if state.rules.finish == "exact" else "farkle")
    return after.over and after.winner != state.to_move


def least_to_lead(state: State, least: int) -> int:
    """The fewest turn points, from `least` up, that could be banked over a whole turn and lead."""
    best = max(state.players[index].score for index in state.remaining)
    points = max(least, best - state.mover.score, STEP)
    while (
        too_little(state, points, opened=True)
        or not_round(state, points)
        or leader(end_turn(replace(state, turn=Turn(points)), "bank")) != state.to_move
    ):
        points += STEP
    return points


@lru_cache(maxsize=256 * DICE)
def _least_keeps(rules: Ruleset, dice: int) -> Counter[int]:
    """The ways that a roll can fall, by the fewest points that it lets one keep."""
    least: Counter[int] = Counter()
    for roll, ways in rolls(dice).items():
        if not wins_at_once(roll, rules):
            least[min(keeps(roll, rules).values(), default=0)] += ways
    return least
