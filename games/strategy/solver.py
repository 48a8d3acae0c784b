"""Solving a whole game: for two players, for one, and for the last turn of a chase."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial

import numpy as np

from games.rules.ruleset import STEP, Ruleset, is_exact
from games.rules.scoring import DICE
from games.strategy.newton import settle
from games.strategy.odds import OddsTable, solved_rules
from games.strategy.rolls import Floats, Ints, group_rolls, hand
from games.strategy.turn import Stakes, solve_turn

Progress = Callable[[range], Iterable[int]]

BATCH = 64  # positions valued together: few enough to stay in the processor's cache


def solve(rules: Ruleset, progress: Progress = iter) -> OddsTable:
    """Solve the game. `progress` wraps the main loop, as `tqdm` does."""
    rules = solved_rules(rules)
    lead = _safe_lead(rules) if rules.finish == "last_round" else 0
    # Chases are worked out well past any lead that good play stops at, until they are hopeless.
    needs = np.arange(rules.target // STEP + group_rolls(rules).most + 3 * lead if lead else 1)
    chase = np.array([chase_chances(rules, needs, on_board=on) for on in (not rules.opening, True)])
    return OddsTable(
        rules, _solve_duel(rules, chase, lead, progress), _solve_solo(rules), chase, lead
    )


def effort(rules: Ruleset) -> float:
    """Roughly how many steps a solve takes: enough to tell seconds from minutes."""
    target, most = rules.target // STEP, group_rolls(rules).most
    lead = most / 3 * (1 + rules.must_roll_hot_dice) if rules.finish == "last_round" else 0
    chase = (target + most + 3 * lead) ** 2 / 2 if lead else 0
    return (target**2 * (target / 2 + lead) + chase) * (1 + rules.farkle_call)


def chase_chances(rules: Ruleset, needs: Ints, *, on_board: bool) -> Floats:
    """The best chance of banking at least these points in one turn, by [dice to start, need]."""

    def chances(need: Ints) -> Floats:
        stakes = Stakes(
            lambda points: np.where(points < need, 0.0, 1.0), np.zeros(len(need)), int(need.max())
        )
        # A copy, since a view would keep the whole batch in memory.
        return solve_turn(rules, stakes, on_board=on_board).roll[0, -DICE:].copy()

    return np.hstack([chances(needs[batch]) for batch in _batches(np.arange(len(needs)))])


def _safe_lead(rules: Ruleset) -> int:
    """The lead at which being overtaken is less likely than a farkle with all six dice."""
    risk = group_rolls(rules).farkle[hand(DICE)]
    if rules.must_roll_hot_dice:
        risk **= 2  # Hot dice carry a player on past the lead that they would have stopped at.
    needs = np.arange(BATCH)
    while (chances := chase_chances(rules, needs, on_board=True)[hand(DICE)])[-1] >= risk:
        needs += BATCH
    return int(needs[np.argmax(chances < risk)])


def _solve_duel(rules: Ruleset, chase: Floats, lead: int, progress: Progress) -> Floats:
    """A position depends on those with more points between the players, and on its mirror image."""
    target = rules.target // STEP
    scores = np.arange(target)
    # The chance of one who has just ended a turn, by [their score, the opponent's].
    ended = np.ones((max(chase.shape[-1], target + 1), target))
    if rules.finish == "last_round":
        need = np.arange(target, len(ended))[:, None] - scores + 1
        ended[target:] -= chase[np.sign(scores), hand(DICE), need.clip(max=len(ended) - 1)]

    def turn(score: Ints, other: Ints, mirror: Floats) -> Floats:
        stakes = Stakes(
            bank=lambda points: ended[(score + points).clip(max=len(ended) - 1), other],
            farkle=1 - mirror,
            horizon=target + lead - int(score[0]),
            bust=0.0 if rules.finish == "exact" else 1 - mirror,
            room=target - score if is_exact(rules) else None,
        )
        return solve_turn(rules, stakes, on_board=bool(score[0] or not rules.opening)).start

    def turns(score: Ints, other: Ints, which: Ints, mirror: Floats) -> Floats:
        score, other = score[which], other[which]
        off_board = int(rules.opening > 0 and score[0] == 0)
        batches = _batches(np.arange(off_board)), _batches(np.arange(off_board, len(which)))
        return np.hstack([turn(score[i], other[i], mirror[i]) for part in batches for i in part])

    wins, slopes = np.full((target, target), 0.5), np.full((target, target), -0.5)
    for total in progress(range(2 * target - 2, -1, -1)):
        score = scores[(scores <= total) & (total - scores < target)]
        other = total - score
        ahead, other_ahead = (score + 1).clip(max=target - 1), (other + 1).clip(max=target - 1)
        guess = wins[ahead, other] + wins[score, other_ahead] - wins[ahead, other_ahead]
        mirrors = np.arange(len(score))[::-1]
        wins[score, other], slopes[score, other] = settle(
            partial(turns, score, other), mirrors, guess.clip(0, 1), slopes[ahead, other_ahead]
        )
        ended[other, score] = 1 - wins[score, other]
    return wins.clip(0, 1)


def _solve_solo(rules: Ruleset) -> Floats:
    """The fewest turns to the target. A bust that ends the game counts as starting another."""
    target = rules.target // STEP
    turns, slopes = np.zeros(target + 1), np.full(target + 1, 0.5)
    alone = np.array([0])

    def turn(score: int, restart: float, _: Ints, same: Floats) -> Floats:
        stakes = Stakes(
            bank=lambda points: -turns[(score + points).clip(max=target)],
            farkle=-same,
            horizon=target - score,
            bust=-restart if rules.finish == "exact" else -same,
            six=0.0,
            room=np.array([target - score]) if is_exact(rules) else None,
        )
        return 1 - solve_turn(rules, stakes, on_board=bool(score or not rules.opening)).start

    def game(_: Ints, restart: Floats) -> Floats:
        for score in range(target - 1, -1, -1):
            above = slice(score + 1, score + 2)
            (turns[score],), (slopes[score],) = settle(
                partial(turn, score, restart[0]), alone, turns[above], slopes[above]
            )
        return turns[:1]

    if rules.finish == "exact":
        settle(game, alone, np.zeros(1), np.zeros(1))
    else:
        game(alone, np.zeros(1))
    return turns


def _batches(indexes: Ints) -> Iterator[Ints]:
    """Runs of even length, none longer than a batch."""
    if len(indexes):
        yield from np.array_split(indexes, -(-len(indexes) // BATCH))
