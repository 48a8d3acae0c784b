"""The three moments that tell a game's story."""

from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.history.presenters.commentary import move_in_words
from games.language.numbers import decimal, percent, plural_count
from games.language.text import sentence
from games.strategy.review import Review
from games.strategy.story import NotableTurn, TurningPoint, tell
from games.table.presenters.words import starring
from games.table.timeline import Timeline


@dataclass(frozen=True)
class Moment:
    title: str
    text: str
    move: int
    colour: int


def present_story(timeline: Timeline, review: Review | None) -> list[Moment]:
    """Word the game's notable moments. Only the turning point needs the review."""
    story = review.story if review else tell(timeline.steps, ())
    moments = [
        (_("Turning point"), story.turning_point),
        (_("Biggest turn"), story.biggest_turn),
        _worst_setback(story.costliest_farkle, _hardest_bump(timeline)),
    ]
    told = []
    for title, moment in moments:
        if moment:
            step = timeline.step(moment.move)
            text = move_in_words(starring(timeline.players, timeline.mover(step)), step)
            if review and isinstance(moment, TurningPoint):
                text = SafeString(f"{text} {_swing(timeline, review, moment)}")
            colour = timeline.players[moment.player].colour
            told.append(Moment(title, text, moment.move, colour))
    return told


def _worst_setback(
    farkle: NotableTurn | None, bump: NotableTurn | None
) -> tuple[str, NotableTurn | None]:
    if bump and (not farkle or bump.points >= farkle.points):
        return _("Hardest bump"), bump
    return _("Costliest farkle"), farkle


def _hardest_bump(timeline: Timeline) -> NotableTurn | None:
    bumps = (
        NotableTurn(step.number, bump.by, bump.before - bump.after)
        for step in timeline.steps
        if step.ended
        for bump in step.ended.bumps
    )
    return max(bumps, key=lambda bump: bump.points, default=None)


def _swing(timeline: Timeline, review: Review, point: TurningPoint) -> str:
    if review.basis == "solo":
        count = plural_count(point.gain)
        # Translators: The number has one decimal place.
        text = ngettext("That saved %(turns)s turns.", "That saved %(turns)s turns.", count)
        return sentence(text, turns=decimal(point.gain))
    if review.basis == "total":
        points = round(point.gain)
        text = ngettext(
            "That was worth %(points)s point.", "That was worth %(points)s points.", points
        )
        return sentence(text, points=points)
    after = review.moves[point.move - 1].chances[point.player]
    before = review.moves[point.move - 2] if point.move > 1 else review
    if review.basis == "estimate":
        text = _("%(name)s’s estimated chance went from %(before)s to %(after)s.")
    else:
        text = _("%(name)s’s chance went from %(before)s to %(after)s.")
    player = timeline.players[point.player]
    return sentence(
        text, player, before=percent(before.chances[point.player]), after=percent(after)
    )
