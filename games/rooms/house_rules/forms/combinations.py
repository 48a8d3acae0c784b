"""A family's own combinations: the rows that list them, and building one by tapping dice."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.language.numbers import number
from games.language.text import Text
from games.rules.patterns import MOST_POINTS, OwnCombination
from games.rules.reasons import InvalidRules, Why
from games.rules.scoring import DICE, STEP, Faces
from games.table.presenters.naming import SHAPES
from games.table.presenters.own_combinations import name_of
from games.web.fields import read_points
from games.web.refusals import Malformed, reason

FEWEST_DICE = 3
LETTERS = "abcdef"

Rows = dict[str, str]  # each pattern, with its points as they were typed


@dataclass(frozen=True)
class Common:
    """A combination that many families play, and that one button adds."""

    name: Text
    patterns: tuple[str, ...]
    points: int


COMMON = {
    "full_house": Common(SHAPES[3, 2].title, ("aaabb",), 1500),
    "two_pairs": Common(SHAPES[2, 2].title, ("aabb",), 250),
    "short_straight": Common(gettext_lazy("Short straight"), ("1234", "2345", "3456"), 500),
}


def rows_in(data: QueryDict) -> Rows:
    pairs = zip(data.getlist("own_dice"), data.getlist("own_points"), strict=False)
    return {pattern: points for pattern, points in pairs if shape_of(pattern)}


def put_rows(data: QueryDict, rows: Rows) -> None:
    data.setlist("own_dice", list(rows))
    data.setlist("own_points", list(rows.values()))


def as_rows(owns: tuple[OwnCombination, ...]) -> Rows:
    """List combinations for the form. Of a pattern that comes twice, only the better counts."""
    best = {own.dice: max(one.points for one in owns if one.dice == own.dice) for own in owns}
    return {pattern: number(points) for pattern, points in best.items()}


def shape_of(pattern: str) -> OwnCombination | None:
    """Read a pattern whose points are still to come, or return None if it is no pattern."""
    try:
        return OwnCombination(pattern, STEP)
    except InvalidRules:
        return None


class CombinationsWidget(forms.HiddenInput):
    def value_from_datadict(self, data: Any, files: Any, name: str) -> Any:
        return data.get(name) or (rows_in(data) if data else {})

    def value_omitted_from_data(self, data: Any, files: Any, name: str) -> bool:
        return False  # No rows are no combinations.


class CombinationsField(forms.Field):
    """The page sends rows. A program may send a record's list instead, as JSON."""

    widget = CombinationsWidget

    def to_python(self, value: Any) -> Any:
        if isinstance(value, Mapping):
            return [_read_row(pattern, points) for pattern, points in value.items()]
        try:
            return json.loads(value)
        except (ValueError, RecursionError):
            return value  # `Ruleset` says what it should have been


@dataclass(frozen=True)
class Builder:
    """The combination that is being tapped out."""

    tapped: Faces
    reading: str
    worth: str

    @classmethod
    def posted(cls, data: QueryDict) -> "Builder":
        tapped = tuple(int(face) for face in data.get("tapped", "") if face in "123456")[:DICE]
        return cls(tapped, data.get("reading", ""), data.get("worth", ""))

    @property
    def readings(self) -> dict[str, str]:
        """What these dice may stand for, by pattern: from those very faces to any at all."""
        if len(self.tapped) < FEWEST_DICE:
            return {}
        patterns = dict.fromkeys(_patterns_of(self.tapped))
        return {pattern: name_of(OwnCombination(pattern, STEP)) for pattern in patterns}

    @property
    def pattern(self) -> str:
        return self.reading if self.reading in self.readings else next(iter(self.readings), "")

    def row(self) -> Rows:
        if not self.pattern:
            raise Malformed(_("A combination needs at least three dice. Tap some more."))
        try:
            return as_rows((_read_row(self.pattern, self.worth),))
        except forms.ValidationError as error:
            raise Malformed(error.messages[0]) from error


def _patterns_of(tapped: Faces) -> Iterator[str]:
    """Yield each reading: any set of equal dice, or all the odd dice, may be of any face."""
    counts = Counter(sorted(tapped)).most_common()
    parts = [[face] for face, count in counts if count > 1]
    parts += [odd] if (odd := [face for face, count in counts if count == 1]) else []
    for size in range(len(parts) + 1):
        for freed in combinations(parts, size):
            free = [tapped.count(face) for part in freed for face in part]
            fixed = (face for face in sorted(tapped) if not any(face in part for part in freed))
            yield "".join([*map(str, fixed), *map(str.__mul__, LETTERS, free)])


def _read_row(pattern: str, points: str) -> OwnCombination:
    name = name_of(OwnCombination(pattern, STEP))
    try:
        return OwnCombination(pattern, read_points(points))
    except (InvalidRules, forms.ValidationError) as error:
        refusal = InvalidRules(Why.SETTING_POINTS, setting=name, least=STEP, most=MOST_POINTS)
        raise forms.ValidationError(reason(refusal), code="named") from error
