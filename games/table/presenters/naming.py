"""A keep as a player would say it: "three 1s and a 5"."""

from collections import Counter
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop

from games.language.readers import worded_once
from games.language.text import Text
from games.rules.ruleset import Ruleset
from games.rules.scoring import Faces, blank_rolls, score

EQUAL_DICE = (
    # Translators: One die, by its face. This and the other lower-case names of dice stand alone, in
    # a list, after a colon, or as what was kept or rolled. The site capitalises the first.
    gettext_noop("a %(face)d"),
    # Translators: Two dice that show one face, which is in the plural: "two 5s".
    gettext_noop("two %(faces)s"),
    gettext_noop("three %(faces)s"),
    gettext_noop("four %(faces)s"),
    gettext_noop("five %(faces)s"),
    gettext_noop("six %(faces)s"),
)
PLURALS = (
    # Translators: A face of a die, as it follows a number: "three 1s". So are the other five.
    gettext_noop("1s"),
    gettext_noop("2s"),
    gettext_noop("3s"),
    gettext_noop("4s"),
    gettext_noop("5s"),
    gettext_noop("6s"),
)


class Shape(NamedTuple):
    title: Text  # at the head of a row
    spoken: Text  # within a list of what was kept


# Well-known combinations, by how many dice show each face.
SHAPES: dict[tuple[int, ...], Shape] = {
    (2, 2): Shape(gettext_lazy("Two pairs"), gettext_lazy("two pairs")),
    (2, 2, 2): Shape(gettext_lazy("Three pairs"), gettext_lazy("three pairs")),
    (3, 2): Shape(gettext_lazy("Full house"), gettext_lazy("a full house")),
    (3, 3): Shape(gettext_lazy("Two triplets"), gettext_lazy("two triplets")),
    # Translators: Four of a kind and a pair.
    (4, 2): Shape(gettext_lazy("Four and a pair"), gettext_lazy("four and a pair")),
}
BIG_POINTS = 1000  # A roll that holds such a combination is named, as is one of more dice:
BIG_DICE, BIG_DICE_POINTS = 4, 400


@worded_once
def keep_in_words(keep: Faces, rules: Ruleset) -> str:
    """Name a keep in lower case. It is not declined, so it belongs by itself or after a colon."""
    return listed([_combination(part, rules) for part in parts_of(keep, rules)])


def big_roll(keep: Faces, rules: Ruleset) -> str:
    """Name the best combination in a keep, if it is worth calling out."""
    part = parts_of(keep, rules)[0]
    big = score(part, rules) >= (BIG_DICE_POINTS if len(part) >= BIG_DICE else BIG_POINTS)
    return _combination(part, rules) if big else ""


def equal_dice(face: int, count: int) -> str:
    return _(EQUAL_DICE[count - 1]) % {"face": face, "faces": _(PLURALS[face - 1])}


def listed(parts: list[str]) -> str:
    *first, last = parts
    if not first:
        return last
    # Translators: Ends a list, whose earlier items have commas between them.
    return _("%(first)s and %(last)s") % {"first": ", ".join(first), "last": last}


@lru_cache(maxsize=4096)
def parts_of(keep: Faces, rules: Ruleset) -> tuple[Faces, ...]:
    """Split a keep into combinations, the richest first. Equal single dice make one part."""
    split = _split(keep, rules)
    singles = Counter(part[0] for part in split if len(part) == 1)
    parts = [part for part in split if len(part) > 1] + [(f,) * n for f, n in singles.items()]
    return tuple(sorted(parts, key=lambda part: (-score(part, rules), part)))


def _split(keep: Faces, rules: Ruleset) -> list[Faces]:
    for size in range(len(keep) - 1, 0, -1):
        for part in combinations(keep, size):
            rest = tuple(sorted((Counter(keep) - Counter(part)).elements()))
            points = score(part, rules), score(rest, rules)
            if all(points) and sum(points) == score(keep, rules):
                return _split(part, rules) + _split(rest, rules)
    return [keep]


def _combination(faces: Faces, rules: Ruleset) -> str:
    counts = Counter(faces).most_common()
    if len(counts) == 1:
        return equal_dice(*counts[0])
    if rules.nothing_scores and faces in blank_rolls(rules):
        # Translators: A roll in which no die scores, which some house rules pay for.
        return _("a roll of nothing")
    if len(counts) == len(faces) == faces[-1] - faces[0] + 1:
        return _straight(faces)
    if shape := SHAPES.get(tuple(count for _face, count in counts)):
        return str(shape.spoken)
    # Translators: One that the family made up.
    return _("a house combination")


def _straight(faces: Faces) -> str:
    if len(faces) == 5:
        return _("a low straight") if faces[0] == 1 else _("a high straight")
    return _("a straight") if len(faces) == 6 else _("a short straight")
