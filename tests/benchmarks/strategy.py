"""The figures in docs/figures.md. Run as `python -m tests.benchmarks.strategy WHAT`."""

import argparse
import json
import random
import subprocess
import sys
import time
from collections import Counter
from itertools import combinations
from math import sqrt

import numpy as np

from games.rules import Ruleset
from games.rules.ruleset import read_rules
from games.rules.state import new_game
from games.strategy import grades as grading
from games.strategy.advice import advise
from games.strategy.bots import STRENGTHS
from games.strategy.library import SHIPPED, Library
from games.strategy.odds import OddsTable
from games.strategy.points import points_per_turn
from games.strategy.review import review
from games.strategy.solver import solve
from games.strategy.winning import winning_chances
from tests.strategy.play import final, play_out
from tests.strategy.worst import WORST

Z = 1.96  # for 95% confidence


def solver(rules: Ruleset, options: argparse.Namespace) -> None:
    """The time to solve for points and for winning, and the peak memory."""
    import resource  # Not on Windows, where the other benchmarks still run.

    start = time.process_time()
    points = points_per_turn(rules)
    print(f"Points: {points:.5f} a turn, in {time.process_time() - start:.3f} s")
    start = time.process_time()
    table = solve(rules)
    wins = table.first_player_wins
    print(f"Winning: {wins:.6f} for the first player, in {time.process_time() - start:.1f} s")
    print("Exact" if table.exact else f"An estimate, from one score in {table.grain}")
    print(f"Peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB")


def worst(rules: Ruleset, options: argparse.Namespace) -> None:
    """The longest solves that the rules allow, as far as we know them."""
    for name, settings in WORST.items():
        print(name, flush=True)
        subprocess.run(
            [sys.executable, "-m", __spec__.name, "solver", "--rules", json.dumps(settings)],
            check=True,
        )


def advice(rules: Ruleset, options: argparse.Namespace) -> None:
    """The time to value the first decision of a turn. Later ones reuse its work."""
    table, rng, times = _table(rules), random.Random(options.seed), []
    for _ in range(options.games):
        for _, state in _game(rules, options.players, "easy", None, rng):
            if state.turn.dice and not state.turn.rolls:
                start = time.process_time()
                advise(state, table)
                times.append(1000 * (time.process_time() - start))
    median, high = np.percentile(times, [50, 99])
    mean = np.mean(times)
    print(
        f"{len(times)} turns: median {median:.1f} ms, mean {mean:.1f}, 99th percentile {high:.1f}"
    )
    print(f"The first call under these rules: {times[0]:.0f} ms")


def bots(rules: Ruleset, options: argparse.Namespace) -> None:
    """Each pair of bots, taking turns to start."""
    table, rng = _table(rules), random.Random(options.seed)
    for weaker, stronger in combinations(STRENGTHS, 2):
        wins = 0
        for game in range(options.games):
            seats = (stronger, weaker) if game % 2 else (weaker, stronger)
            wins += seats[final(new_game(rules, 2), seats, table, rng).winner] == stronger
        rate = wins / options.games
        margin = Z * sqrt(rate * (1 - rate) / options.games)
        print(f"{stronger} beats {weaker}: {rate:.1%} ± {margin:.1%} of {options.games} games")


def calibration(rules: Ruleset, options: argparse.Namespace) -> None:
    """Each player's chance at the start of each turn, against how often they then won."""
    table, rng = _table(rules), random.Random(options.seed)
    counts, expected, won = np.zeros((3, options.games, 10))
    for game in range(options.games):
        states = [state for _, state in _game(rules, options.players, "perfect", table, rng)]
        for state in states:
            if not state.over and not state.turn.dice:
                chances = winning_chances(state, table)
                for seat in state.remaining:
                    if chances[seat]:
                        cell = game, min(int(chances[seat] * 10), 9)
                        counts[cell] += 1
                        expected[cell] += chances[seat]
                        won[cell] += seat == states[-1].winner
    total = counts.sum(axis=0)
    gap = (won - expected).sum(axis=0) / total
    # The turns of one game share its result, so the error is taken over games.
    margin = Z * np.sqrt(((won - expected - gap * counts) ** 2).sum(axis=0)) / total
    print("Decile   Chances  Estimated  Observed   Gap (95%)")
    for decile in range(10):
        estimate = expected[:, decile].sum() / total[decile]
        print(
            f"{decile * 10:2}-{decile * 10 + 10:<3}  {total[decile]:8.0f}  {estimate:9.1%}  "
            f"{estimate + gap[decile]:8.1%}  {gap[decile] * 100:+.1f} ± {margin[decile] * 100:.1f}"
        )


def grades(rules: Ruleset, options: argparse.Namespace) -> None:
    """What the easy bot's errors give up, and how each bot is graded."""
    table, rng = _table(rules), random.Random(options.seed)
    for strength in STRENGTHS:
        reviews = []
        for _ in range(options.games):
            moves = [move for move, _ in _game(rules, options.players, strength, table, rng)]
            reviews.append(review(rules, options.players, moves, table))
        made = [move.decision for one in reviews for move in one.moves if move.decision]
        given = Counter(decision.grade for decision in made)
        shares = ", ".join(f"{grade} {given[grade] / len(made):.1%}" for grade in grading.GRADES)
        accuracy = np.mean(
            [seat.accuracy for one in reviews for seat in one.players if seat.accuracy is not None]
        )
        print(f"{strength}: {len(made)} decisions: {shares}")
        print(f"  Accuracy {accuracy:.1%}")
        if strength == "easy":
            losses = (grading.weigh(one.played, one.best) for one in made if one.grade != "best")
            errors = [loss.amount for loss in losses if loss.measure != "points"]
            print("  Percentiles 50, 80, 95 of its errors:", np.percentile(errors, [50, 80, 95]))


def _game(rules: Ruleset, players: int, strength: str, table: OddsTable | None, rng: random.Random):
    return play_out(new_game(rules, players), [strength] * players, table, rng)


def _table(rules: Ruleset) -> OddsTable:
    return Library(SHIPPED).table(rules) or solve(rules)


def main() -> None:
    every = solver, worst, advice, bots, calibration, grades
    runs = {run.__name__: run for run in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=runs)
    parser.add_argument("--rules", type=json.loads, default={}, metavar="JSON")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    runs[options.what](read_rules(options.rules), options)


if __name__ == "__main__":
    main()
