"""What dice are worth. Combinations count only within one roll."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from math import factorial, prod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from games.rules.ruleset import Ruleset

DICE = 6
FACES = (1, 2, 3, 4, 5, 6)

Faces = tuple[int, ...]


def score(faces: Iterable[int], ruleset: Ruleset) -> int:
    """A keep's points: the best way to split it into combinations, or 0 where it is no keep."""
    return _all_keeps(ruleset).get(tuple(sorted(faces)), 0)


def keeps(dice: Iterable[int], rules: Ruleset) -> dict[Faces, int]:
    """Every keep that a roll offers, sorted by face, with its points. Empty for a farkle."""
    table, roll = _all_keeps(rules), sorted(dice)
    return {
        keep: table[keep]
        for count in range(1, len(roll) + 1)
        for keep in combinations(roll, count)
        if keep in table
    }


def of_a_kind(face: int, count: int, rules: Ruleset) -> int:
    """The combination of three to six equal dice, or 0 where there is none."""
    three = rules.three_ones if face == 1 else 100 * face
    extra = count - 3
    if not extra:
        return three
    return {
        "double": three << extra,
        "add": three * (1 + extra),
        "flat": 1000 * extra,
        "none": 0,
    }[rules.more_of_a_kind]


def _combinations(rules: Ruleset) -> Iterator[tuple[Faces, int]]:
    yield (1,), 100
    yield (5,), 50
    for face in FACES:
        for count in (3, 4, 5, 6):
            yield (face,) * count, of_a_kind(face, count, rules)
    for pairs in combinations(FACES, 3):
        yield pairs * 2, rules.three_pairs
    for four, pair in permutations(FACES, 2):
        yield (four,) * 4 + (pair,) * 2, rules.four_and_pair
    for triplets in combinations(FACES, 2):
        yield triplets * 3, rules.two_triplets
    yield (1, 2, 3, 4, 5, 6), rules.straight
    yield (1, 2, 3, 4, 5), rules.low_straight
    yield (2, 3, 4, 5, 6), rules.high_straight


@lru_cache(maxsize=256)
def _all_keeps(rules: Ruleset) -> Mapping[Faces, int]:
    """Build every keep, smallest first, by adding one combination to a smaller keep."""
    paying = [(faces, points) for faces, points in _combinations(rules) if points]
    best: dict[Faces, int] = {(): 0}
    for size in range(DICE):
        for smaller in [keep for keep in best if len(keep) == size]:
            for faces, points in paying:
                if size + len(faces) <= DICE:
                    keep = tuple(sorted(smaller + faces))
                    best[keep] = max(best.get(keep, 0), best[smaller] + points)
    del best[()]
    return best


@cache
def rolls(count: int) -> Mapping[Faces, int]:
    """Each distinct roll of `count` dice, sorted, with the number of ways it can fall."""
    return {
        roll: factorial(count) // prod(map(factorial, Counter(roll).values()))
        for roll in combinations_with_replacement(FACES, count)
    }


@lru_cache(maxsize=1024)
def chance_of_scoring(points: int, rules: Ruleset, count: int = DICE) -> float:
    """The chance that one roll offers a keep worth at least `points`."""
    ways = sum(
        ways
        for roll, ways in rolls(count).items()
        if max(keeps(roll, rules).values(), default=0) >= points
    )
    return ways / sum(rolls(count).values())
