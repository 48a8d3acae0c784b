"""The solver's card in words, under the lines that the rules give for the end of a game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.language.numbers import fine_percent, number
from games.rules.ruleset import Ruleset, is_exact
from games.rules.state import State
from games.strategy.odds import OddsTable
from games.strategy.positions import duel
from games.strategy.thumb import Card, Derived
from games.strategy.thumb_race import FAR_BEHIND, NEAR_THE_END, limits_at
from games.table import odds

SHORT_LINE = 80  # characters; a longer line goes under its heading, not beside it


@dataclass(frozen=True)
class Line:
    when: str
    do: Sequence[str]  # whole sentences
    limits: Sequence[tuple[str, str]] = ()  # the dice left, and the points to bank

    @property
    def is_long(self) -> bool:
        return bool(self.limits) or len(self.when + "".join(self.do)) > SHORT_LINE


@dataclass(frozen=True)
class Thumb:
    lines: list[Line]
    share: str
    points: str
    best: str
    solved: bool  # If not, it lacks the lines on the score.


def present_thumb(rules: Ruleset, derived: Derived) -> Thumb:
    table = odds.library().table(rules)
    *some, hot = derived.card.bank_from
    lines = [
        *_ending(rules),
        _keeping(rules),
        # Translators: A heading. The points to bank follow, by the dice left.
        Line(_("Bank from"), [], _limits(some)),
        Line(_("Hot dice"), [_bank(None if rules.must_roll_hot_dice else hot)]),
        *_throwing_back(derived.card, rules),
    ]
    if table:
        lines += [
            # Translators: A heading, for a player who has far fewer points than another.
            _at_score(_("Far behind"), duel(rules, *FAR_BEHIND), table),
            # Translators: A heading, for a player who has fewer points as the game nears its end.
            _at_score(_("Behind near the end"), duel(rules, *NEAR_THE_END), table),
        ]
    return Thumb(
        lines,
        share=fine_percent(derived.share),
        points=number(round(derived.points)),
        best=number(round(derived.best)),
        solved=bool(table),
    )


def _ending(rules: Ruleset) -> Iterator[Line]:
    """Yield the lines that overrule the others. Under any rules, a last round can be called."""
    target = {"target": number(rules.target)}
    exactly = _("Bank any pick that takes you to exactly %(target)s.")
    at_target = {
        "first_to_target": _("Bank any pick that takes you to %(target)s."),
        "exact": exactly,
        "exact_retry": exactly,
        "last_round": _("Playing alone, bank any pick that takes you to %(target)s."),
        "equal_turns": _(
            "If you play last in the round, bank any pick that takes you to %(target)s "
            "and into the lead."
        ),
    }
    wins = [at_target[rules.finish] % target] if rules.finish in at_target else []
    beat = _("If yours is the last turn of the game, bank any pick that beats the others.")
    last = [_("Roll on unless banking puts you ahead of the others. A tie is not enough.")]
    if rules.bump != "no":
        last.append(_("Count any bump that your bank would make."))
    if rules.finish == "rounds":
        last.append(_("Playing alone, just follow the lines below."))
    if is_exact(rules) or rules.finish == "first_to_target":
        yield Line(_("First of all, win if you can"), wins)
        yield Line(_("If the host calls the last round"), [beat, *last])
    else:
        yield Line(_("First of all, win if you can"), [*wins, beat])
        yield Line(_("On your last turn, whatever the lines below say"), last)
    if is_exact(rules):
        do = [_("Leave out any dice that would take you past it.")]
        # Translators: A heading. "it", in the sentence under it, is this target.
        yield Line(_("Near %(target)s") % target, do)


def _keeping(rules: Ruleset) -> Line:
    do = [_("Pick the most points, and count the dice left.")]
    if rules.round_bank:
        do.append(_("To bank, pick the most that makes a round hundred."))
    if rules.farkle_call:
        do.append(_("Call a farkle whenever you may, unless passing wins the game."))
    return Line(_("Every roll"), do)


def _limits(bank_from: Sequence[int | None]) -> list[tuple[str, str]]:
    return [
        (
            ngettext("%(count)d die left", "%(count)d dice left", count) % {"count": count},
            number(points) if points else pgettext("when to bank", "never"),
        )
        for count, points in enumerate(bank_from, 1)
    ]


def _bank(points: int | None) -> str:
    if points is None:
        return _("Roll on.")
    return _("Bank %(points)s or more.") % {"points": number(points)}


def _throwing_back(card: Card, rules: Ruleset) -> Iterator[Line]:
    twos, fives, ones = (least or 0 for least in card.throw_back)
    sentences = (
        # Translators: To throw back is to roll a die again although it scores.
        ngettext(
            "Throw back three 2s if that leaves %(count)d die or more.",
            "Throw back three 2s if that leaves %(count)d dice or more.",
            twos,
        ),
        # Translators: A spare 5 or 1 is a single one, while some other scoring die is kept.
        ngettext(
            "Throw back spare 5s if that leaves %(count)d die or more.",
            "Throw back spare 5s if that leaves %(count)d dice or more.",
            fives,
        ),
        ngettext(
            "Throw back spare 1s if that leaves %(count)d die or more.",
            "Throw back spare 1s if that leaves %(count)d dice or more.",
            ones,
        ),
    )
    pairs = zip(sentences, card.throw_back, strict=True)
    do = [text % {"count": least} for text, least in pairs if least]
    if do and card.hold_out:
        text = ngettext(
            "If throwing back leaves %(count)d die, roll rather than bank under %(points)s.",
            "If throwing back leaves %(count)d dice, roll rather than bank under %(points)s.",
            rules.dice - 1,
        )
        do.append(text % {"count": rules.dice - 1, "points": number(card.hold_out)})
    if do:
        yield Line(_("Before you roll on, unless you have hot dice"), do)


def _at_score(when: str, state: State, table: OddsTable) -> Line:
    mine, theirs = (number(player.score) for player in state.players)
    if state.round:
        # Translators: Two players' scores. The points to bank follow, by the dice left.
        text = _("With %(mine)s against %(theirs)s in round %(round)d, bank from:")
    else:
        # Translators: Two players' scores. The points to bank follow, by the dice left.
        text = _("With %(mine)s against %(theirs)s, bank from:")
    limits = _limits(limits_at(state, table))
    return Line(when, [text % {"mine": mine, "theirs": theirs, "round": state.round}], limits)
