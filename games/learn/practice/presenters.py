"""A question on the real table, and what there is to say about its answer."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.identity.guests import unnamed
from games.learn.practice.questions import Question
from games.learn.reasons import why_better
from games.models import Game, Player, Seat
from games.rooms.house_rules.presenters.words import rules_name
from games.strategy.advice import Advice, Option
from games.strategy.puzzles import is_right, temptation
from games.table.jinja import draw
from games.table.presenters.arena import Draft, Viewpoint, present_arena
from games.table.presenters.controls import present_controls
from games.table.presenters.hints import Suggestion, present_hint
from games.table.presenters.scoring import Combination, what_scores
from games.table.presenters.table import Table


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
    hint = present_hint(question.state, Advice(advice.basis, options))
    # Translators: The answer is correct.
    headline = _("Right!") if chosen == best else _("That is as good as the best choice!")
    return Verdict(
        right,
        headline if right else _("There is a better choice."),
        list(zip(headings, hint.options, strict=True)),
        why_better(best, other),
        hint.note,
    )


def _made_up_game(name: str) -> Game:
    """Never saved: the table needs only its players' names and colours."""
    game = Game()
    # Translators: Used as the name of the other player in a made-up position.
    rival = _("Rival")
    game.lineup = [
        Player(index=index, name=one, seat=Seat(pk=index + 1, colour=index))
        for index, one in enumerate([name or unnamed(), rival])
    ]
    return game
