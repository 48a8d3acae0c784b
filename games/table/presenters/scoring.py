"""What scores under a set of house rules."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.language.numbers import number
from games.rules.ruleset import Ruleset
from games.rules.scoring import FACES, Faces, blank_rolls, of_a_kind, score, wins_at_once
from games.table.presenters.naming import equal_dice
from games.table.presenters.own_combinations import example_of, name_of
from games.table.presenters.settings import SETTINGS


@dataclass(frozen=True)
class Combination:
    name: str
    faces: Faces  # an example, where one shows it
    points: int
    note: str = ""
    varies: bool = False  # by face, as its note says
    wins: bool = False  # at once, whatever its points

    @property
    def worth(self) -> str:
        return pgettext("what a roll is worth", "Wins") if self.wins else number(self.points)


def what_scores(rules: Ruleset) -> list[Combination]:
    rows = [
        # Translators: Each die that shows a 1.
        Combination(_("Each 1"), (1,), score([1], rules)),
        Combination(_("Each 5"), (5,), score([5], rules)),
        *(
            Combination(capfirst(equal_dice(face, 3)), (face,) * 3, of_a_kind(face, 3, rules))
            for face in FACES
        ),
        *_more_of_a_kind(rules),
    ]
    return _possible(rows, rules) + other_combinations(rules)


def other_combinations(rules: Ruleset) -> list[Combination]:
    """List what scores, apart from single dice and those of a kind."""
    # Translators: A note on a combination that pays little, but uses up the dice.
    notes = {"high_straight": _("a way to hot dice")} if high_straight_is_token(rules) else {}
    rows = [
        *(
            Combination(str(one.title), one.scores, getattr(rules, name), notes.get(name, ""))
            for name, one in SETTINGS.items()
            if len(set(one.scores)) > 1
        ),
        *(Combination(name_of(own), example_of(own), own.points) for own in rules.combinations),
        *_nothing_scores(rules),
    ]
    return _possible(rows, rules)


def high_straight_is_token(rules: Ruleset) -> bool:
    """Whether it pays no more than its 5 would alone."""
    return rules.high_straight == score([5], rules)


def _possible(rows: list[Combination], rules: Ruleset) -> list[Combination]:
    return [row for row in rows if (row.points or row.wins) and len(row.faces) <= rules.dice]


def _nothing_scores(rules: Ruleset) -> Iterator[Combination]:
    if rules.nothing_scores and (blanks := blank_rolls(rules)):
        example = max(blanks, key=lambda roll: len(set(roll)))
        note = _("in a roll of all the dice")
        yield Combination(_("Nothing scores"), example, rules.nothing_scores, note)


def _more_of_a_kind(rules: Ruleset) -> Iterator[Combination]:
    names = {4: _("Four of a kind"), 5: _("Five of a kind"), 6: _("Six of a kind")}
    for count, name in names.items():
        points, note = of_a_kind(4, count, rules), ""
        if wins_at_once((4,) * count, rules):
            yield Combination(name, (4,) * count, points, wins=True)
            continue
        if rules.more_of_a_kind == "plus_100":
            # Translators: Worth what three of that face are worth, plus these points.
            note = _("the three, and %(points)d") % {"points": points - of_a_kind(4, 3, rules)}
        elif rules.more_of_a_kind != "flat":
            # Translators: Worth so many times what three of that face are worth.
            note = _("%(times)d × the three") % {"times": points // of_a_kind(4, 3, rules)}
        yield Combination(name, (4,) * count, points, note, varies=bool(note))
    if rules.all_ones_win and not rules.six_of_a_kind_wins:
        yield Combination(_("Nothing but 1s"), (1,) * rules.dice, 0, wins=True)
