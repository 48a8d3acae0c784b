"""What a roll risks, what a turn may hope for, and what a bank settles."""

from collections import Counter
from dataclasses import dataclass
from functools import cache, lru_cache

from games.rules.engine import play
from games.rules.moves import Move
from games.rules.order import leader
from games.rules.ruleset import Ruleset, is_exact
from games.rules.scoring import DICE, FACES, Faces, keeps, rolls, wins_at_once
from games.rules.setbacks import FARKLES_FOR_PENALTY
from games.rules.state import State

LONGEST_TURN = 12  # rolls, past which too few turns last to matter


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


@lru_cache(maxsize=256)
def chance_of_opening(rules: Ruleset) -> float:
    """That one turn gets a player on the board, if they play for nothing else."""

    @cache
    def chance(needed: int, dice: int, rolls_left: int, *, may_call: bool) -> float:
        def after(points: int, kept: int) -> float:
            if points >= needed:
                return 1
            more = (
                (needed - points, rolls_left)
                if rules.opening_in == "turn"
                else (needed, rolls_left - 1)
            )
            return chance(more[0], dice - kept or rules.dice, more[1], may_call=may_call)

        if not rolls_left:
            return 0
        call = chance(rules.opening, dice, rolls_left, may_call=False) if may_call else 0
        ways = sum(
            ways * max((after(*keep) for keep in offered), default=call)
            for offered, ways in _kinds_of_roll(rules, dice).items()
        )
        return float(ways / len(FACES) ** dice)

    return chance(rules.opening, rules.dice, LONGEST_TURN, may_call=rules.farkle_call)


@lru_cache(maxsize=256 * DICE)
def _least_keeps(rules: Ruleset, dice: int) -> Counter[int]:
    """The ways that a roll can fall, by the fewest points that it lets one keep."""
    least: Counter[int] = Counter()
    for offered, ways in _kinds_of_roll(rules, dice).items():
        least[min(offered, default=(0, 0))[0]] += ways
    return least


@lru_cache(maxsize=256 * DICE)
def _kinds_of_roll(rules: Ruleset, dice: int) -> Counter[frozenset[tuple[int, int]]]:
    """The ways that a roll can fall without winning at once, by its keeps' points and sizes."""
    kinds: Counter[frozenset[tuple[int, int]]] = Counter()
    for roll, ways in rolls(dice).items():
        if not wins_at_once(roll, rules):
            kinds[
                frozenset((points, len(keep)) for keep, points in keeps(roll, rules).items())
            ] += ways
    return kinds
