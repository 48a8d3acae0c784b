"""The figures in docs/figures.md. Run as `python -m tests.benchmarks.strategy WHAT`."""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from functools import partial
from itertools import combinations, islice
from math import sqrt
from pathlib import Path
from tempfile import TemporaryDirectory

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
from games.worker import Worker
from tests.releases.__main__ import export
from tests.servers import ROOT
from tests.strategy.play import final, play_out
from tests.strategy.worst import WORST

Z = 1.96  # for 95% confidence
MOST_MISCALIBRATED = 0.03
RELEASE = "383608e"
MOST_OF_THE_RELEASE = 0.4
SAME = 1e-6
TIMED_SOLVE = """
import json, sys, time, numpy
from games.rules.ruleset import read_rules
from games.strategy.solver import solve
start = time.process_time()
table = solve(read_rules(json.loads(sys.argv[1])))
print(time.process_time() - start)
numpy.save(sys.argv[2], table.wins)
"""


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


def release(rules: Ruleset, options: argparse.Namespace) -> None:
    """A solve by today's code and by the release's, turn about, each in a process of its own."""
    seconds, wins = {}, {}
    with TemporaryDirectory() as folder:
        old, saved = Path(folder), Path(folder) / "wins.npy"
        export(RELEASE, old)
        for name, source in [("release", old), ("today", ROOT)] * options.repeats:
            command = [sys.executable, "-c", TIMED_SOLVE, json.dumps(options.rules), saved]
            env = os.environ | {"OPENBLAS_NUM_THREADS": "1", "PYTHONPATH": str(source)}
            taken = float(subprocess.check_output(command, cwd=source, env=env))
            seconds[name], wins[name] = min(taken, seconds.get(name, taken)), np.load(saved)
            print(f"{name}: {taken:.1f} s", flush=True)
    ratio = seconds["today"] / seconds["release"]
    difference = abs(wins["today"] - wins["release"]).max()
    print(
        f"Today takes {ratio:.2f} of the release's time; chances differ by {difference:.1e} at most"
    )
    if ratio > MOST_OF_THE_RELEASE or difference > SAME:
        raise SystemExit(f"The goal is {MOST_OF_THE_RELEASE} of the time, and {SAME:.0e}.")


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


def reviewing(rules: Ruleset, options: argparse.Namespace) -> None:
    """The time to review the longest of some games, up to 300 moves, here and in a worker."""
    table, rng = _table(rules), random.Random(options.seed)
    games = (_game(rules, options.players, "easy", None, rng) for _ in range(options.games))
    moves = max(([move for move, _ in islice(game, 300)] for game in games), key=len)
    for where, run in ("in this process", review), ("in a worker", _review_in_worker):
        start = time.perf_counter()
        run(rules, options.players, moves, table)
        print(f"{len(moves)} moves {where}: {time.perf_counter() - start:.2f} s")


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
    if (abs(gap) - margin > MOST_MISCALIBRATED).any():
        raise SystemExit("A decile is more than 3 points out, sampling error allowed for.")


def grades(rules: Ruleset, options: argparse.Namespace) -> None:
    """What the easy bot's errors give up, and how each bot is graded."""
    table, rng = _table(rules), random.Random(options.seed)
    for strength in STRENGTHS:
        reviews = []
        for _ in range(options.games):
            moves = [move for move, _ in _game(rules, options.players, strength, table, rng)]
            reviews.append(review(rules, options.players, moves, table))
        made = [move.decision for one in reviews for move in one.moves if move.decision]
        ungraded = sum(not decision.grade for decision in made) / len(made)
        given = Counter(decision.grade for decision in made)
        shares = ", ".join(f"{grade} {given[grade] / len(made):.1%}" for grade in grading.GRADES)
        accuracy = np.mean(
            [seat.accuracy for one in reviews for seat in one.players if seat.accuracy is not None]
        )
        print(f"{strength}: {len(made)} decisions: {shares}")
        print(f"  Not graded: {ungraded:.1%}; accuracy {accuracy:.1%}")
        if strength == "easy":
            errors = [decision.loss for decision in made if decision.grade not in ("best", None)]
            print("  Percentiles 50, 80, 95 of its errors:", np.percentile(errors, [50, 80, 95]))


def _game(rules: Ruleset, players: int, strength: str, table: OddsTable | None, rng: random.Random):
    return play_out(new_game(rules, players), [strength] * players, table, rng)


def _table(rules: Ruleset) -> OddsTable:
    return Library(SHIPPED).table(rules) or solve(rules)


def _review_in_worker(*game):
    return Worker().run_once(partial(review, *game))


def main() -> None:
    every = solver, release, worst, advice, reviewing, bots, calibration, grades
    runs = {run.__name__: run for run in every}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=runs)
    parser.add_argument("--rules", type=json.loads, default={}, metavar="JSON")
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--repeats", type=int, default=2, help="of each solve, for `release`")
    options = parser.parse_args()
    runs[options.what](read_rules(options.rules), options)


if __name__ == "__main__":
    main()
