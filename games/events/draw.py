"""Sharing people out among tables, so that as few pairs as can be meet again."""

from collections.abc import Iterable, Sequence
from itertools import permutations
from math import ceil
from random import Random
from typing import TypeVar

Entrant = TypeVar("Entrant")

EFFORT = 300_000  # swaps that are weighed, before the best seating so far is taken
UPHILL = 0.03  # how often a swap for the worse is made, to get out of a dead end


def table_count(people: int, size: int) -> int:
    """Return as few tables as their size allows, except that nobody sits alone."""
    return max(1, min(ceil(people / size), people // 2))


def draw(
    people: Sequence[Entrant], earlier: Iterable[Iterable[Entrant]], size: int, rng: Random
) -> list[list[Entrant]]:
    """Seat these people, given the `earlier` tables. The new ones differ in size by one at most."""
    order, count = rng.sample(people, len(people)), table_count(len(people), size)
    places = {one: place for place, one in enumerate(order)}
    met = [[0] * len(order) for _one in order]
    for table in earlier:
        for one, other in permutations({places[one] for one in table if one in places}, 2):
            met[one][other] += 1
    seated = _untangle(met, [place % count for place in range(len(order))], count, rng)
    return [[one for one in order if seated[places[one]] == table] for table in range(count)]


def _untangle(met: list[list[int]], at: list[int], count: int, rng: Random) -> list[int]:
    """Improve who is `at` which table: someone who sits with an old rival takes the best swap."""
    everyone = range(len(at))
    known = [[0] * count for _one in everyone]  # each one's earlier meetings with each table
    for one, other in permutations(everyone, 2):
        known[one][at[other]] += met[one][other]
    repeats = fewest = sum(known[one][at[one]] for one in everyone) // 2
    best = list(at)
    for _step in range(EFFORT // len(at) if count > 1 else 0):
        if not repeats:
            break
        one = rng.choice([one for one in everyone if known[one][at[one]]])
        here, own = at[one], known[one]
        change, _tie, other = min(
            (own[there] - own[here] + theirs[here] - theirs[there] - 2 * times, rng.random(), other)
            for other, there, theirs, times in zip(everyone, at, known, met[one], strict=True)
            if there != here
        )
        if change > 0 and rng.random() > UPHILL:
            continue
        there = at[other]
        at[one], at[other], repeats = there, here, repeats + change
        for theirs, with_one, with_other in zip(known, met[one], met[other], strict=True):
            theirs[here] += with_other - with_one
            theirs[there] += with_one - with_other
        if repeats < fewest:
            best, fewest = list(at), repeats
    return best
