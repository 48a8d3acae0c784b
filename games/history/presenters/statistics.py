"""A person's statistics, as figures to show."""

from dataclasses import dataclass
from datetime import tzinfo
from functools import cache
from statistics import fmean

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.history.presenters.chart import Chart, Line, Link, Plot
from games.history.selectors.statistics import HeadToHead, Results, Statistics
from games.history.selectors.turns import Tally
from games.language.dates import day_in_words
from games.language.numbers import number, percent
from games.models import Game, Turn

GOLD = 2  # of the players' colours


@dataclass(frozen=True)
class Figures:
    games: int
    results: Results
    streak: str
    tally: Tally
    best_turn: Turn | None
    chart: Chart | None
    accuracies: list[tuple[Game, float]]  # latest first
    unreviewed: int
    rivals: list[HeadToHead]

    @property
    def rival_names(self) -> list[str]:
        return [str(rival.seat) for rival in self.rivals]


def present_statistics(statistics: Statistics, zone: tzinfo) -> Figures:
    streak = statistics.results.current_streak
    if streak < 0:
        # Translators: Games lost in a row.
        text = ngettext("%(count)s loss", "%(count)s losses", -streak)
    else:
        text = ngettext("%(count)s win", "%(count)s wins", streak)
    return Figures(
        games=statistics.games,
        results=statistics.results,
        streak=text % {"count": number(abs(streak))},
        tally=statistics.tally,
        best_turn=statistics.best_turn,
        chart=_accuracy_chart(statistics.accuracies, zone) if statistics.accuracies else None,
        accuracies=statistics.accuracies[::-1],
        unreviewed=len(statistics.unreviewed),
        rivals=statistics.rivals,
    )


def _accuracy_chart(accuracies: list[tuple[Game, float]], zone: tzinfo) -> Chart:
    games, shares = zip(*accuracies, strict=True)
    summary = ngettext(
        # Translators: "mean" is an accuracy, as a percentage.
        "%(mean)s in %(count)s analysed game.",
        "%(mean)s on average over %(count)s analysed games.",
        len(games),
    ) % {"mean": percent(fmean(shares)), "count": number(len(games))}

    @cache  # Each point has a dot and a strip to tap.
    def link(point: int) -> Link:
        day = day_in_words(games[point].started.astimezone(zone), "short")
        return Link(games[point].get_absolute_url(), f"{day}: {percent(shares[point])}")

    dots = [(0, point) for point in range(len(games))]
    plot = Plot([Line(GOLD, "", shares, summary)], 1, 0.25, percent, link, dots)
    note = " ".join([summary, _("Tap a point to open that game.")])
    return plot.draw(id="accuracy", title=_("Accuracy over time"), note=note)
