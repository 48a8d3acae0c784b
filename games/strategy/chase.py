"""The chance of banking enough in one turn, and from that, how far a turn must be followed."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from games.rules.ruleset import Ruleset
from games.rules.scoring import DICE
from games.strategy.rolls import Floats, Ints, group_rolls, hand
from games.strategy.turn import Stakes, batches, solve_turn

HOPELESS = 1e-7
# A turn must first get to a safe lead and then be overtaken, so this leaves an error of its square.
SAFE_ENOUGH = 5e-4
FURTHEST = 4096  # the most turn points that are ever followed


def chase_chances(
    rules: Ruleset, needs: Ints, *, on_board: bool, room: int | None = None
) -> Floats:
    """Return the best chance of banking so many points in one turn, by [dice to start, need]."""

    def chances(need: Ints) -> Floats:
        stakes = Stakes(
            bank=lambda points: np.where(points < need, 0.0, 1.0),
            farkle=np.zeros(len(need)),
            horizon=room or int(need.max()),
            room=None if room is None else np.full(len(need), room),
        )
        return solve_turn(rules, stakes, on_board=on_board).roll[0, -DICE:]

    return np.hstack([chances(needs[batch]) for batch in batches(np.arange(len(needs)))])


def chase_table(
    rules: Ruleset, most: int, grain: int, *, on_board: bool, room: int | None = None
) -> Floats:
    """Return `chase_chances` for every need up to `most`, of which one in `grain` is solved."""
    needs = np.append(np.arange(0, most, grain), most)
    solved = chase_chances(rules, needs, on_board=on_board, room=room)
    return np.array([np.interp(np.arange(most + 1), needs, row) for row in solved])


def out_of_reach(rules: Ruleset) -> int:
    """Return the points that a turn all but never gets to, however it is played."""
    return _rarer_than(HOPELESS, rules)


def safe_lead(rules: Ruleset) -> int:
    """Return the lead at which being overtaken is less likely than a farkle with all the dice."""
    risk = float(group_rolls(rules).farkle[hand(rules.dice)])
    # These carry a player on past the lead that they would have stopped at.
    carried = rules.must_roll_hot_dice or rules.round_bank
    return _rarer_than(SAFE_ENOUGH if carried else max(risk, SAFE_ENOUGH), rules)


@lru_cache(maxsize=256)
def _rarer_than(chance: float, rules: Ruleset) -> int:
    """Return the fewest points that are less likely than this, or `FURTHEST`."""
    once = replace(rules, farkle_call=False, minimum_bank=0)
    for most in FURTHEST // 16, FURTHEST // 4, FURTHEST:
        rare = _chances_up_to(most, once) * (1 + rules.farkle_call) < chance  # A call is two tries.
        if rare[-1]:
            return int(rare.argmax())
    return FURTHEST


@lru_cache(maxsize=16)
def _chances_up_to(most: int, rules: Ruleset) -> Floats:
    """Value every need in one turn. Without a call, only the points still missing matter."""
    stakes = Stakes(lambda points: np.where(points < most, 0.0, 1.0), np.zeros(1), most, six=0)
    return solve_turn(rules, stakes, on_board=True, reach=most).roll[::-1, hand(rules.dice), 0]
