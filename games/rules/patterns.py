"""A family's own combinations, each a pattern of dice such as `aaabb` or `1234`.

A digit is that face. A letter is any face but those of the digits and of the other letters.
"""

import re
from dataclasses import dataclass
from itertools import permutations

from games.rules.reasons import InvalidRules, Why
from games.rules.scoring import FACES, STEP, Faces

MOST_COMBINATIONS = 36
MOST_POINTS = 10_000
_PATTERN = re.compile("[1-6a-f]{3,6}")


@dataclass(frozen=True)
class OwnCombination:
    dice: str
    points: int

    def __post_init__(self) -> None:
        if not isinstance(self.dice, str) or not _PATTERN.fullmatch(self.dice):
            raise InvalidRules(Why.OWN_DICE, setting="combinations")
        points = self.points
        if type(points) is not int or points % STEP or not STEP <= points <= MOST_POINTS:
            raise InvalidRules(Why.OWN_POINTS, setting="combinations", least=STEP, most=MOST_POINTS)

    @property
    def fixed(self) -> Faces:
        """The dice whose faces are given."""
        return tuple(sorted(int(die) for die in self.dice if die.isdigit()))

    @property
    def groups(self) -> tuple[int, ...]:
        """How many dice share each free face, most first: (3, 2) for a full house."""
        letters = {die for die in self.dice if die.isalpha()}
        return tuple(sorted(map(self.dice.count, letters), reverse=True))

    def matches(self) -> set[Faces]:
        """Every set of dice that makes it, sorted by face."""
        fixed, groups = self.fixed, self.groups
        free = [face for face in FACES if face not in fixed]
        return {
            tuple(sorted(sum(((face,) * n for face, n in zip(faces, groups, strict=True)), fixed)))
            for faces in permutations(free, len(groups))
        }


def read_combinations(data: object) -> tuple[OwnCombination, ...]:
    """From a record's list, or from combinations that have been read already."""
    if not isinstance(data, list | tuple) or len(data) > MOST_COMBINATIONS:
        raise InvalidRules(Why.OWN_LIST, setting="combinations", most=MOST_COMBINATIONS)
    return tuple(map(_read_combination, data))


def _read_combination(data: object) -> OwnCombination:
    if isinstance(data, OwnCombination):
        return data
    if not isinstance(data, dict) or data.keys() != {"dice", "points"}:
        raise InvalidRules(Why.OWN_KEYS, setting="combinations")
    return OwnCombination(**data)
