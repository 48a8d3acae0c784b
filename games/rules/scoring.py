"""What dice are worth. Combinations count only within one roll."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, permutations
from math import factorial, prod
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from games.rules.ruleset import Ruleset

STEP = 50  # Every score is a multiple of this.
DICE = 6  # the most that a game is played with
FACES = (1, 2, 3, 4, 5, 6)
FLAT = 1000  # for each die past three of a kind, where the face makes no difference

Faces = tuple[int, ...]


def score(faces: Iterable[int], ruleset: Ruleset) -> int:
    """A keep's points: the best way to split it into combinations, or 0 where it is no keep."""
    return _all_keeps(ruleset).get(tuple(sorted(faces)), 0)


def keeps(dice: Iterable[int], rules: Ruleset) -> dict[Faces, int]:
    """Every keep that a roll allows, sorted by face, with its points. Empty for a farkle."""
    found = _keeps_in(sorted(dice), _all_keeps(rules))
    if not rules.keep_all:
        return found
    parts = {part for keep in found for part in _keeps_in(keep, found) if part != keep}
    return {keep: points for keep, points in found.items() if keep not in parts}


def is_part(some: Faces, dice: Faces) -> bool:
    return all(some.count(face) <= dice.count(face) for face in some)


def wins_at_once(dice: Faces, rules: Ruleset) -> bool:
    """All the dice show one face, and the rules give the game for that."""
    counts = rules.six_of_a_kind_wins or (rules.all_ones_win and dice[0] == 1)
    return counts and dice.count(dice[0]) == rules.dice


def of_a_kind(face: int, count: int, rules: Ruleset) -> int:
    """The combination of three to six equal dice, or 0 where there is none."""
    three = rules.three_ones if face == 1 else 100 * face
    extra = count - 3
    if not extra:
        return three
    return {
        "double": three << extra,
        "add": three * (1 + extra),
        "flat": FLAT * extra,
        "plus_100": three + 100 * extra,
        "none": 0,
    }[rules.more_of_a_kind]


def _keeps_in(roll: Sequence[int], table: Mapping[Faces, int]) -> dict[Faces, int]:
    return {
        keep: table[keep]
        for count in range(1, len(roll) + 1)
        for keep in combinations(roll, count)
        if keep in table
    }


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
    for own in rules.combinations:
        for faces in own.matches():
            yield faces, own.points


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
    if rules.nothing_scores:
        return best | dict.fromkeys(blank_rolls(rules), rules.nothing_scores)
    return best


@lru_cache(maxsize=256)
def blank_rolls(rules: Ruleset) -> tuple[Faces, ...]:
    """The rolls of all the dice that hold no combination."""
    paying = {tuple(sorted(faces)): points for faces, points in _combinations(rules) if points}
    return tuple(roll for roll in rolls(rules.dice) if not _keeps_in(roll, paying))


@cache
def rolls(count: int) -> Mapping[Faces, int]:
    """Each distinct roll of `count` dice, sorted, with the number of ways it can fall."""
    return {
        roll: factorial(count) // prod(map(factorial, Counter(roll).values()))
        for roll in combinations_with_replacement(FACES, count)
    }


@lru_cache(maxsize=1024)
def chance_of_scoring(points: int, rules: Ruleset, count: int | None = None) -> float:
    """The chance that a roll, by default of all the dice, offers a keep worth `points` or more."""
    count = count or rules.dice
    ways = sum(
        ways
        for roll, ways in rolls(count).items()
        if max(keeps(roll, rules).values(), default=0) >= points
    )
    return ways / sum(rolls(count).values())


@lru_cache(maxsize=256)
def chance_of_hot_dice(rules: Ruleset) -> float:
    """The chance of setting all the dice aside, for one who chooses each keep for that alone."""
    chances = [1.0]  # by the dice that are left
    for count in range(1, rules.dice + 1):
        ways = sum(
            ways * max((chances[count - len(keep)] for keep in keeps(roll, rules)), default=0)
            for roll, ways in rolls(count).items()
        )
        chances.append(ways / len(FACES) ** count)
    return chances[-1]
