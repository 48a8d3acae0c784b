"""A game's two charts: the race of scores, and each player's chance of winning."""

from collections.abc import Callable
from math import ceil

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.history.presenters.chart import Chart, Line, Link, Plot, round_step
from games.language.numbers import decimal, number, percent, plural_count
from games.models import Game
from games.strategy.review import Review
from games.table.timeline import Timeline

LOWEST_TOP = 500  # of a race with no target, in which nobody may have scored


def race_chart(timeline: Timeline) -> Chart:
    lines = []
    for index, player in enumerate(timeline.players):
        scores = [s.players[index].score if index < len(s.players) else 0 for s in timeline.states]
        summary = _("%(name)s reached %(points)s.") % {"name": player, "points": number(scores[-1])}
        lines.append(Line(player.colour, str(player), scores, summary))
    rules = timeline.game.ruleset
    target = None if rules.finish == "rounds" else rules.target
    top = max(target or LOWEST_TOP, *(max(line.values) for line in lines))
    plot = Plot(lines, top, round_step(top), _whole, _move_links(timeline.game), goal=target)
    note = _note(_("The dashed line is the target.") if target else "")
    return plot.draw(id="race", title=_("The race"), note=note)


def chance_chart(timeline: Timeline, review: Review) -> Chart:
    if not review.chances:
        return _solo_chart(timeline, review)
    history = zip(review.chances, *(move.chances for move in review.moves), strict=True)
    lines = [
        Line(player.colour, str(player), chances, _chances_in_words(player, chances))
        for player, chances in zip(timeline.players, history, strict=True)
    ]
    links = _move_links(timeline.game)
    plot = Plot(lines, 1, 0.25, percent, links, dots=_blunders(review))
    return plot.draw(
        id="chances",
        title=_("Chance of winning"),
        note=_blunder_note(plot),
        estimate=review.basis == "estimate",
    )


def _solo_chart(timeline: Timeline, review: Review) -> Chart:
    """Chart the turns or the final score to expect, since there is nobody to beat."""
    if review.basis == "total":
        values = [review.total or 0, *(move.total or 0 for move in review.moves)]
        title, text, show = _("The score to expect"), _("From %(first)s to %(last)s."), _whole
    else:
        values = [review.turns or 0, *(move.turns or 0 for move in review.moves)]
        title, show = _("Turns the game should take"), decimal
        text = ngettext(
            # Translators: Both numbers have one decimal place.
            "From %(first)s turns to %(last)s.",
            "From %(first)s turns to %(last)s.",
            plural_count(values[0]),
        )
    summary = text % {"first": show(values[0]), "last": show(values[-1])}
    player, step = timeline.players[0], round_step(max(values))
    plot = Plot(
        [Line(player.colour, str(player), values, summary)],
        top=ceil(max(values) / step) * step,
        step=step,
        label=_whole,
        link=_move_links(timeline.game),
        dots=_blunders(review),
    )
    return plot.draw(id="chances", title=title, note=_blunder_note(plot))


def _blunder_note(plot: Plot) -> str:
    return _note(_("Each dot is a blunder.") if plot.dots else "")


def _note(about_marks: str) -> str:
    return " ".join([about_marks, _("Tap a point to open that move.")]).strip()


def _blunders(review: Review) -> list[tuple[int, int]]:
    return [
        (move.player or 0, move.number)
        for move in review.moves
        if move.decision and move.decision.grade == "blunder"
    ]


def _chances_in_words(name: object, chances: tuple[float, ...]) -> str:
    during = chances[:-1]
    # Translators: All four are chances of winning, as percentages.
    text = _("%(name)s went from %(first)s to %(last)s, between %(low)s and %(high)s on the way.")
    values = {"first": chances[0], "last": chances[-1], "low": min(during), "high": max(during)}
    return text % {"name": name, **{key: percent(chance) for key, chance in values.items()}}


def _move_links(game: Game) -> Callable[[int], Link]:
    # Made once: a chart has hundreds.
    # Translators: A noun: "Move 12" of a game.
    base, title = reverse("replay", args=[game.public_id]), _("Move %(number)s")
    return lambda move: Link(f"{base}{move}/", title % {"number": number(move)})


def _whole(value: float) -> str:
    return number(round(value))
