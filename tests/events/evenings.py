"""Whole evenings of draws."""

from collections import Counter
from itertools import combinations
from random import Random

from games.events.draw import draw


def repeats(people, size, rounds, seed):
    rng, tables = Random(seed), []
    for _round in range(rounds):
        tables += draw(range(people), tables, size, rng)
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return sum(met.values()) - len(met)
