"""Choices worth asking about: what a wrong one costs, the habit that it shows, and making them up.

Costs are in inaccuracies, the least loss that a review calls an error, so every basis compares.
"""

import math
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal

from games.rules.choices import choices
from games.rules.engine import dice_needed, play
from games.rules.moves import Move
from games.rules.ruleset import Ruleset
from games.rules.scoring import FACES
from games.rules.state import State
from games.strategy.advice import Advice, Option, advise
from games.strategy.grades import weigh
from games.strategy.odds import OddsTable
from games.strategy.positions import duel

NEARLY_EQUAL, WORTH_ASKING = 0.15, 0.3
# From clear to subtle: what the most tempting wrong choice costs.
LEVELS = {"clear": (1.0, 3.0), "tricky": (0.55, 1.0), "subtle": (WORTH_ASKING, 0.55)}
MOST_TRIES, TRIES_A_SCORE = 400, 40

Fault = Literal["early", "late", "greedy", "picky"]


@dataclass(frozen=True)
class Habit:
    """Banking too early or too late with so many dice left, or keeping too many or too few."""

    fault: Fault
    dice: int = 0


def cost(option: Option, best: Option) -> float:
    return weigh(option, best).cost


def is_right(option: Option, best: Option) -> bool:
    return cost(option, best) < NEARLY_EQUAL


def habit_of(played: Option, best: Option) -> Habit | None:
    if not played.move.keep:
        return None
    if played.move.do != best.move.do:
        return Habit("early" if played.move.do == "bank" else "late", played.dice)
    more = len(played.move.keep) - len(best.move.keep)
    return Habit("greedy" if more > 0 else "picky") if more else None


def temptation(advice: Advice) -> Option | None:
    """Return the best of the wrong choices. Nobody is tempted to bank less than they could."""
    best, *others = advice.options
    most = max(option.turn_points for option in advice.options)
    plausible = (one for one in others if one.move.do != "bank" or one.turn_points == most)
    return next((one for one in plausible if not is_right(one, best)), None)


def make_up(
    rules: Ruleset,
    table: OddsTable | None,
    level: str,
    habit: Habit | None,
    rng: random.Random,
    seconds: float = math.inf,
) -> State | None:
    """Find a position at that level and on that habit, or else the nearest to it that was met.

    After so many seconds of processor time, any position that is worth asking about will do.
    """
    least, most = LEVELS[level]
    deadline = time.thread_time() + seconds
    nearest, distance = None, (True, float("inf"))
    for state in islice(_positions(rules, rng, is_solved=bool(table)), MOST_TRIES):
        if nearest and time.thread_time() > deadline:
            break
        advice = advise(state, table) if state.turn.dice else None
        if not advice or not (wrong := temptation(advice)):
            continue
        best = advice.options[0]
        if (gap := cost(wrong, best)) < WORTH_ASKING:
            continue
        off = bool(habit and habit != habit_of(wrong, best)), max(least - gap, gap - most, 0)
        if off < distance:
            nearest, distance = state, off
        if not any(off):
            break
    return nearest


def _positions(rules: Ruleset, rng: random.Random, *, is_solved: bool) -> Iterator[State]:
    """Yield positions from random turns. Without a table, they stay far from the end."""
    furthest = 0.85 if is_solved else 0.3
    while True:
        mine = rng.uniform(0.1, furthest)
        theirs = min(furthest, max(0.1, mine + rng.uniform(-0.25, 0.25)))
        state = start = duel(rules, mine, theirs)
        for _ in range(TRIES_A_SCORE):
            keeps = [one.keep for one in choices(state) if not one.cannot_roll]
            state = state if keeps else start
            move = Move("roll", rng.choice(keeps[:2]) if keeps else ())
            dice = tuple(rng.choices(FACES, k=dice_needed(state, move)))
            state = play(state, replace(move, dice=dice))
            state = start if state.last or state.turn.farkle else state
            yield state
