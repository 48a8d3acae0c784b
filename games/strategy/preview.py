"""What a set of rules is like to play, at a glance. It needs no odds table."""

from dataclasses import dataclass
from functools import lru_cache

from games.rules.ruleset import STEP, Ruleset, is_exact
from games.strategy.points import turn_toward, without_wins
from games.strategy.rolls import group_rolls

OVERSHOOT = 0.8  # the turns' worth of points by which a game goes past its target
LAST_STRETCH = 10  # from where a player tries to land on an exact target


@dataclass(frozen=True)
class Preview:
    farkle: tuple[float, ...]  # the chance with one die, two, and so on up to all the dice
    on_board: float  # the best chance of getting on the board in one turn; 1 with no opening
    turns: int  # about how many a good player takes to reach the target, or the rounds


def preview(rules: Ruleset) -> Preview:
    farkle = group_rolls(without_wins(rules)).farkle[: rules.dice]
    on_board = chance_of_opening(rules)
    turns = rules.rounds if rules.finish == "rounds" else round(_turns_to_target(rules, on_board))
    return Preview(tuple(farkle.tolist()), on_board, turns)


@lru_cache(maxsize=256)
def chance_of_opening(rules: Ruleset) -> float:
    return turn_toward(1, rules, on_board=False) if rules.opening else 1.0


def _turns_to_target(rules: Ruleset, on_board: float) -> float:
    target = rules.target // STEP
    # Points past the target would make rules with a few huge combinations look quick.
    first = average = turn_toward(target, rules, on_board=True)
    if rules.opening:
        first = min(target, average + rules.opening / STEP)
    turns = 1 / on_board + (target - first) / average + OVERSHOOT
    if is_exact(rules):
        landing = turn_toward(
            LAST_STRETCH, rules, on_board=True, need=LAST_STRETCH, room=LAST_STRETCH
        )
        turns += LAST_STRETCH / landing / 2
    return turns
