"""A question on the real table, and what there is to say about its answer."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from games.language.numbers import fine_percent, percent
from games.learn.practice.questions import Question
from games.learn.reasons import why_better
from games.models import Game, Player, Seat
from games.rooms.house_rules.presenters.words import rules_name
from games.strategy.advice import Advice, Option
from games.strategy.grades import weigh
from games.strategy.puzzles import is_right, temptation
from games.table.jinja import draw
from games.table.presenters.arena import Draft, Viewpoint, present_arena
from games.table.presenters.controls import present_controls
from games.table.presenters.hints import Hint, Suggestion, present_hint
from games.table.presenters.scoring import Combination, what_scores
from games.table.presenters.table import Table

FINEST = 0.0005  # A chance any nearer to 0 or 1 would be rounded to a certainty.


@dataclass(frozen=True)
class Verdict:
    right: bool
    headline: str
    choices: list[tuple[str, Suggestion]]  # each under its heading
    why: str
    note: str


@dataclass(frozen=True)
class Asked:
    table: str
    rules: str
    scoring: list[Combination]


def present_question(question: Question, draft: Draft, name: str, *, answered: bool) -> Asked:
    state, game = question.state, question.game or _made_up_game(name)
    arena = present_arena(game, state, question.recent)
    assert arena.mover
    table = Table(0, 0, "", arena, controls=None if answered else present_controls(state, arena))
    viewpoint = Viewpoint([arena.mover.seat.pk], your_turn=True, draft=draft)
    return Asked(
        draw("learn/table.jinja", table=table, viewpoint=viewpoint),
        rules_name(state.rules, game.rules_name),
        what_scores(state.rules),
    )


def present_verdict(question: Question, chosen: Option) -> Verdict:
    advice = question.advice
    best, right = advice.options[0], is_right(chosen, advice.options[0])
    other = (temptation(advice) or advice.options[-1]) if right else chosen
    shown = [(_("Your choice"), chosen)]
    if chosen != best:
        shown.append((_("The best choice"), best))
    if right:
        shown.append((_("A worse choice"), other))
    headings, options = zip(*shown, strict=True)
    hint = _told_apart(question, options, other)
    # Translators: The answer is correct.
    headline = _("Right!") if chosen == best else _("That is as good as the best choice!")
    return Verdict(
        right,
        headline if right else _("There is a better choice."),
        list(zip(headings, hint.options, strict=True)),
        why_better(best, other),
        hint.note,
    )


def _told_apart(question: Question, options: tuple[Option, ...], worse: Option) -> Hint:
    """Word choices as a hint does, but by the measure that judged them, and finely enough."""
    state, basis, best = question.state, question.advice.basis, question.advice.options[0]
    if weigh(worse, best).measure == "points" and basis != "points":
        by_points = tuple(replace(option, chance=None) for option in options)
        note = _("The game is as good as decided, so this goes by points.")
        return replace(present_hint(state, Advice(basis, by_points)), note=note)
    hint = present_hint(state, Advice(basis, options))
    return replace(
        hint,
        options=[
            replace(shown, worth=_finely(option, best) or shown.worth)
            for option, shown in zip(options, hint.options, strict=True)
        ],
    )


def _finely(option: Option, best: Option) -> str:
    """Word a worth where the whole percent or tenth of a turn of a hint could hide a difference."""
    if option.chance is not None and FINEST <= option.chance <= 1 - FINEST:
        return _("%(chance)s to win") % {"chance": fine_percent(option.chance)}
    if option.turns is not None and 0 < (more := weigh(option, best).amount) < 1:
        # Translators: In a game alone, against the best choice. "share" is a percentage.
        return _("slower by %(share)s of a turn") % {"share": percent(more)}
    return ""


def _made_up_game(name: str) -> Game:
    """Never saved: the table needs only its players' names and colours."""
    game = Game()
    # Translators: Used as the name of the other player in a made-up position.
    rival = _("Rival")
    game.lineup = [
        Player(index=index, name=one, seat=Seat(pk=index + 1, colour=index))
        for index, one in enumerate(
            [name or pgettext("a player who has given no name", "You"), rival]
        )
    ]
    return game
