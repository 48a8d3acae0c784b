"""The pages of a room's book. They are the same for every reader of one language."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import accumulate

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.book.periods import Period
from games.book.selectors.games import PastGame, matches_won, past_games, years_of
from games.book.selectors.standings import (
    Feat,
    Standing,
    champions,
    records,
    rivalries,
    standings_in,
)
from games.history.presenters.chart import Chart, Line, Link, Plot, round_step
from games.language.dates import day_in_words
from games.language.numbers import number
from games.language.text import sentence
from games.models import Room
from games.rules.state import MOST_PLAYERS

LINES_DRAWN = 6
RIVALRIES_SHOWN = 6
FORM_SHOWN = 10  # games


@dataclass(frozen=True)
class Page:
    html: str
    years: list[int]


def book_page(room: Room, period: Period, base: str, is_over: bool) -> Page:
    """Draw the book, whose own pages lie under the path `base`. A period that `is_over` is won."""
    games = past_games(room, period)
    standings = _in_own_colours(standings_in(room, games))
    feats, rank = records(standings, games), [one.seat for one in standings].index
    pairs = [one for one in rivalries(standings, games) if rank(one.seat) < rank(one.rival)]
    context = {
        "base": base,
        "period": period,
        "is_over": is_over,
        "champions": champions(standings),
        "standings": standings,
        "names": [one.seat for one in standings],
        "chart": _title_race(standings, games, period),
        "rivalries": pairs[:RIVALRIES_SHOWN],
        "matches": matches_won(room, period),
        "moments": _moments(feats),
        "records": _records(feats),
    }
    return Page(render_to_string("book/contents.html", context), years_of(room, period))


def person_page(room: Room, period: Period, base: str, seat_id: int) -> Page:
    every_game = past_games(room, Period("all", period.zone))
    games = [past for past in every_game if period.holds(past.finished)]
    standings = _in_own_colours(standings_in(room, games))
    if not (standing := next((one for one in standings if one.seat.pk == seat_id), None)):
        return Page("", years_of(room, period))
    feats = records([standing], games)
    context = {
        "base": base,
        "period": period,
        "standing": standing,
        "place": 1 + sum(one.wins > standing.wins for one in standings),
        "people": len(standings),
        "names": [one.seat for one in standings],
        "average": round(standing.points / standing.games) if standing.games else 0,
        "form": list(zip(standing.played, standing.parts, strict=True))[-FORM_SHOWN:],
        "matches": [
            score
            for score in matches_won(room, period)
            if any(standing.seat in one.seats for one in score.contenders)
        ],
        "titles": _titles(room, every_game, period, seat_id),
        "rivalries": [one for one in rivalries(standings, games) if one.seat.pk == seat_id],
        "moments": _moments(feats),
        "records": _records(feats),
    }
    return Page(render_to_string("book/person_contents.html", context), years_of(room, period))


def standings_json(room: Room, period: Period) -> list[dict[str, object]]:
    with translation.override(None):  # "Former player" is the same for every program.
        return [
            {"name": str(one.seat), "games": one.games, "wins": one.wins, "points": one.points}
            for one in standings_in(room, past_games(room, period))
            if one.games
        ]


def _in_own_colours(standings: list[Standing]) -> list[Standing]:
    """Recolour, for this page alone, seats that share a colour since they never sat together."""
    free = list(range(MOST_PLAYERS))
    for seat in (one.seat for one in standings[:MOST_PLAYERS]):
        seat.colour = seat.colour if seat.colour in free else free[-1]
        free.remove(seat.colour)
    return standings


def _titles(room: Room, games: list[PastGame], period: Period, seat_id: int) -> list[int]:
    """Return the years in which a seat has won the most."""
    years = defaultdict(list)
    for past in games:
        years[past.finished.astimezone(period.zone).year].append(past)
    return [
        year
        for year, played in years.items()
        if any(one.seat.pk == seat_id for one in champions(standings_in(room, played)))
    ]


def _title_race(standings: list[Standing], games: list[PastGame], period: Period) -> Chart | None:
    won = [past for past in games if past.has_winner]
    if len(won) < 2:
        return None
    lines = []
    for one in standings[:LINES_DRAWN]:
        wins = list(accumulate((past.won_by(one.seat.pk) for past in won), initial=0))
        text = ngettext("%(name)s has %(count)s win.", "%(name)s has %(count)s wins.", one.wins)
        summary = text % {"name": one.seat, "count": number(one.wins)}
        lines.append(Line(one.seat.colour, str(one.seat), wins, summary))

    def link(point: int) -> Link:
        past = won[max(0, point - 1)]
        day = day_in_words(past.finished.astimezone(period.zone), "short")
        return Link(past.game.get_absolute_url(), day)

    top = standings[0].wins
    plot = Plot(lines, top, round_step(top), lambda wins: number(round(wins)), link)
    note = _("Wins, game by game. Tap a point to open that game.")
    return plot.draw(id="title-race", title=_("The race for the title"), note=note)


def _moments(feats: dict[str, Feat]) -> list[tuple[str, str, Feat]]:
    tied = "closest" in feats and not feats["closest"].figure
    told = {
        "comeback": (_("Greatest comeback"), _("%(name)s was %(points)s behind, and won.")),
        "closest": (
            _("Closest finish"),
            _("%(name)s won on equal scores.") if tied else _("%(name)s won by %(points)s."),
        ),
        "turn": (_("Biggest turn"), _("%(name)s banked %(points)s in one turn.")),
    }
    return [
        (title, sentence(text, feats[name].seat, points=feats[name].figure), feats[name])
        for name, (title, text) in told.items()
        if name in feats
    ]


def _records(feats: dict[str, Feat]) -> list[tuple[str, Feat]]:
    titles = {
        "score": _("Highest score"),
        "win": _("Fewest turns to win"),
        "streak": _("Most wins in a row"),
        "farkle": _("Costliest farkle"),
    }
    return [(title, feats[name]) for name, title in titles.items() if name in feats]
