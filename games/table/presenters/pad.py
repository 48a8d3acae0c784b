"""The score pad for real dice: its keys, and the combinations that it adds up."""

from dataclasses import dataclass, replace

from games.rules.ruleset import Ruleset
from games.rules.scoring import FACES, Faces, of_a_kind, score
from games.table.presenters.scoring import Combination, other_combinations


@dataclass(frozen=True)
class Pad:
    singles: list[tuple[Faces, int]]
    kinds: list[tuple[Faces, int]]
    others: list[Combination]
    digits = ("1", "2", "3", "4", "5", "00", "6", "7", "8", "9", "0")


def as_scored(rules: Ruleset) -> Ruleset:
    """Return the rules as the pad applies them: it sees no roll, so a turn meets the opening."""
    return replace(rules, opening_in="turn")


def present_pad(rules: Ruleset) -> Pad:
    return Pad(
        singles=[((face,), score([face], rules)) for face in (1, 5)],
        kinds=[
            ((face,) * count, score([face] * count, rules))
            for count in range(3, rules.dice + 1)
            for face in FACES
            if of_a_kind(face, count, rules)
        ],
        others=other_combinations(rules),
    )
