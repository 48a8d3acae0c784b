"""The solver's card in words. Every number and every clause comes from it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common import odds
from games.common.numbers import decimal, number
from games.rules.ruleset import Ruleset
from games.strategy.thumb import Card, derive
from games.strategy.thumb_race import FAR_BEHIND, NEAR_THE_END, Shift, shift
from games.table.presenters.naming import listed


@dataclass(frozen=True)
class Line:
    when: str
    do: str


@dataclass(frozen=True)
class Thumb:
    lines: list[Line]
    share: str
    points: str
    best: str
    solved: bool  # If not, it lacks the lines on the score.


def present_thumb(rules: Ruleset) -> Thumb:
    derived, table = derive(rules), odds.library().table(rules)
    lines = [_keeping(rules), *_banking(derived.card, rules), *_throwing_back(derived.card, rules)]
    if table:
        behind, late = shift(rules, table, FAR_BEHIND), shift(rules, table, NEAR_THE_END)
        lines += [
            _shifted(_("Far behind, as at %(mine)s to %(theirs)s"), behind),
            _shifted(_("Near the end, as at %(mine)s to %(theirs)s"), late),
        ]
    return Thumb(
        lines,
        share=_("%(percent)s%%") % {"percent": decimal(100 * derived.share)},
        points=number(round(derived.points)),
        best=number(round(derived.best)),
        solved=bool(table),
    )


def _keeping(rules: Ruleset) -> Line:
    do = [_("Pick the most points, and count the dice left.")]
    if rules.farkle_call:
        do.append(_("Call a farkle whenever you may."))
    return Line(_("Every roll"), " ".join(do))


def _banking(card: Card, rules: Ruleset) -> Iterator[Line]:
    *some, hot = card.bank_from
    for points, run in groupby(enumerate(some, 1), key=lambda one: one[1]):
        counts = [count for count, _points in run]
        if len(counts) == 1:
            when = ngettext("%(most)d die left", "%(most)d dice left", counts[0])
        else:
            when = _("%(fewest)d to %(most)d dice left")
        yield Line(when % {"fewest": counts[0], "most": counts[-1]}, _bank(points))
    yield Line(_("Hot dice"), _bank(None if rules.must_roll_hot_dice else hot))


def _bank(points: int | None) -> str:
    if points is None:
        return _("Always roll.")
    return _("Bank %(points)s or more.") % {"points": number(points)}


def _throwing_back(card: Card, rules: Ruleset) -> Iterator[Line]:
    names = _("three 2s"), _("spare 5s"), _("spare 1s")
    thrown = [(name, least) for name, least in zip(names, card.throw_back, strict=True) if least]
    clauses = [
        _("%(what)s if that leaves %(count)d dice or more")
        % {"what": listed([name for name, _least in run]), "count": least}
        for least, run in groupby(thrown, key=lambda one: one[1])
    ]
    if clauses:
        do = _("Throw back %(clauses)s.") % {"clauses": _("; then ").join(clauses)}
        if card.hold_out:
            text = _("If that leaves %(count)d dice, do it rather than bank under %(points)s.")
            do += " " + text % {"count": rules.dice - 1, "points": number(card.hold_out)}
        yield Line(_("Rolling on, without hot dice"), do)


def _shifted(when: str, shifted: Shift) -> Line:
    mine, theirs = (number(player.score) for player in shifted.state.players)
    limits = [
        _("%(points)s with %(count)d dice") % {"points": number(points), "count": count}
        for count, points in shifted.bank_from.items()
        if points
    ]
    do = _("Bank from %(limits)s.") % {"limits": listed(limits)} if limits else _bank(None)
    return Line(when % {"mine": mine, "theirs": theirs}, do)
