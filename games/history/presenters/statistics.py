"""A person's statistics and a room's standings, as figures to show."""

from statistics import fmean

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.numbers import number, percent
from games.history.presenters.chart import Chart, Line
from games.history.selectors.standings import Feat, Standing
from games.history.selectors.statistics import Statistics
from games.models import Game
from games.table.presenters.table import View

GOLD = 2  # of the players' colours


def present_statistics(statistics: Statistics) -> View:
    streak = statistics.results.current_streak
    if streak < 0:
        text = ngettext("%(count)s loss", "%(count)s losses", -streak)
    else:
        text = ngettext("%(count)s win", "%(count)s wins", streak)
    return vars(statistics) | {
        "win_rate": percent(statistics.results.win_rate),
        "farkle_rate": percent(statistics.tally.farkle_rate),
        "streak": text % {"count": number(abs(streak))},
        "chart": statistics.accuracies and _accuracy_chart(statistics.accuracies),
        "accuracies": [(game, percent(share)) for game, share in reversed(statistics.accuracies)],
    }


def present_standing(standing: Standing) -> View:
    return vars(standing) | {"farkle_rate": percent(standing.tally.farkle_rate)}


def present_records(feats: dict[str, Feat | None]) -> list[tuple[str, Feat]]:
    titles = {
        "score": _("Highest score"),
        "turn": _("Biggest turn"),
        "farkle": _("Costliest farkle"),
        "win": _("Fewest turns to win"),
        "streak": _("Most wins in a row"),
    }
    return [(titles[name], feat) for name, feat in feats.items() if feat]


def _accuracy_chart(accuracies: list[tuple[Game, float]]) -> View:
    games, shares = zip(*accuracies, strict=True)
    summary = ngettext(
        "%(mean)s in your last game.", "%(mean)s on average over %(count)d games.", len(games)
    ) % {"mean": percent(fmean(shares)), "count": len(games)}

    def link(point: int) -> tuple[str, str]:
        day = date_format(games[point].started, "j M Y")
        return games[point].get_absolute_url(), f"{day}: {percent(shares[point])}"

    dots = [(0, point) for point in range(len(games))]
    chart = Chart([Line(GOLD, "", shares, summary)], 1, 0.25, percent, link, dots)
    return chart.draw() | {"id": "accuracy", "title": _("Accuracy over time"), "note": summary}
