"""One player's game in plain words: what they did well, their luck, and one thing to learn."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.history.presenters.commentary import better_in_words, choice_in_words
from games.history.selectors.reviews import own_decisions
from games.language.text import sentence
from games.models import Player
from games.rules.choices import choices
from games.rules.playback import Step
from games.rules.scoring import Faces
from games.strategy.grades import ERRORS
from games.strategy.review import Decision, Review, costliest_of
from games.table.timeline import Timeline

# The luck that is worth a word: in chance of winning, in turns, or in points of the final score.
LUCKY = {"exact": 0.1, "estimate": 0.1, "solo": 1, "total": 500}


@dataclass(frozen=True)
class Example:
    move: int
    dice: Faces
    words: str


@dataclass(frozen=True)
class Lesson:
    well_done: Example | None
    summary: str
    to_learn: Example | None
    flawless: bool


def present_lesson(timeline: Timeline, review: Review, player: Player, is_own: bool) -> Lesson:
    made = own_decisions(review, timeline.moves, player)
    good = {move: decision for move, decision in made.items() if decision.grade not in ERRORS}
    luck = review.players[player.index].luck / LUCKY[review.basis]
    summary = _summary(luck, len(good), is_own) if made else _("No choices to judge.")
    best = max(good, key=lambda move: _merit(timeline.step(move), good[move]), default=None)
    worst = next(iter(costliest_of(made)), None)
    return Lesson(
        _praise(timeline.step(best), good[best]) if best else _best_turn(timeline, player),
        sentence(summary, player, well=len(good), all=len(made)),
        _advice(timeline.step(worst), made[worst]) if worst else None,
        flawless=bool(made) and not worst,
    )


def _merit(step: Step, decision: Decision) -> tuple[bool, bool, bool, int]:
    """Rank good choices by how easily one could have done otherwise, and then by the stake."""
    played, options = decision.played, choices(step.before)
    left_points = any(step.before.turn.points + one.points > played.turn_points for one in options)
    could_bank = any(not one.cannot_bank for one in options)
    return decision.grade == "best", could_bank, left_points, played.turn_points


def _praise(step: Step, decision: Decision) -> Example:
    is_best = decision.grade == "best"
    verdict = _("Nobody could have chosen better.") if is_best else _("That was a good choice.")
    chose = choice_in_words(decision.played, decision.best, step.before.rules.dice)
    return Example(step.number, step.before.turn.dice, f"{chose} {verdict}")


def _best_turn(timeline: Timeline, player: Player) -> Example | None:
    banks = [
        (step.ended.points, step.number)
        for step in timeline.steps
        if step.ended and timeline.mover(step) == player and step.ended.points > 0
    ]
    if not banks:
        return None
    points, move = max(banks)
    return Example(move, (), sentence(_("Banked %(points)s in one turn."), points=points))


def _advice(step: Step, decision: Decision) -> Example:
    played, best = decision.played, decision.best
    chose = choice_in_words(played, best, step.before.rules.dice)
    return Example(step.number, step.before.turn.dice, f"{chose} {better_in_words(best, played)}.")


def _summary(luck: float, well: int, is_own: bool) -> str:
    if is_own and luck >= 1:
        return ngettext(
            "The dice were kind to you, and you chose well %(well)s time in %(all)s.",
            "The dice were kind to you, and you chose well %(well)s times in %(all)s.",
            well,
        )
    if is_own and luck <= -1:
        return ngettext(
            "The dice were against you, and you chose well %(well)s time in %(all)s.",
            "The dice were against you, and you chose well %(well)s times in %(all)s.",
            well,
        )
    if is_own:
        return ngettext(
            "Your luck was ordinary, and you chose well %(well)s time in %(all)s.",
            "Your luck was ordinary, and you chose well %(well)s times in %(all)s.",
            well,
        )
    if luck >= 1:
        return ngettext(
            "The dice were kind to %(name)s, who chose well %(well)s time in %(all)s.",
            "The dice were kind to %(name)s, who chose well %(well)s times in %(all)s.",
            well,
        )
    if luck <= -1:
        return ngettext(
            "The dice were against %(name)s, who chose well %(well)s time in %(all)s.",
            "The dice were against %(name)s, who chose well %(well)s times in %(all)s.",
            well,
        )
    return ngettext(
        "%(name)s had ordinary luck, and chose well %(well)s time in %(all)s.",
        "%(name)s had ordinary luck, and chose well %(well)s times in %(all)s.",
        well,
    )
