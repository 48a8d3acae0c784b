"""An event's ranking and winners, which are the same for every reader of one language."""

from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from games.events import ranking
from games.events.ranking import Prize, Ranking, Standing
from games.events.selectors import event_in
from games.language.numbers import number
from games.models import Room, Round, Seat


@dataclass(frozen=True)
class Row:
    """One line of the ranking. A round's cell is a score, or says why there is none."""

    standing: Standing
    cells: list[str]


@dataclass(frozen=True)
class Results:
    rows: list[Row]
    rounds: list[Round]
    is_over: bool
    any_played: bool
    winners: list[Seat]
    prizes: list[tuple[str, Prize]]

    @property
    def by_final(self) -> bool:
        return any(row.standing.in_final for row in self.rows)


@dataclass(frozen=True)
class DrawnResults:
    html: str
    is_over: bool
    any_played: bool
    own: dict[int, tuple[int, int]]  # each entrant's rank and points


def present_results(hall: Room, _stamp: str = "") -> Results:
    """Rank the event. `_stamp` is for the cache's key."""
    ranked = ranking.rank(event_in(hall))
    titles = {"turn": _("Biggest turn"), "score": _("Highest score"), "farkles": _("Most farkles")}
    won = ranking.prizes(ranked) if ranked.is_over else {}
    return Results(
        [Row(one, _cells(ranked, one)) for one in ranked.standings],
        list(ranked.rounds),
        ranked.is_over,
        bool(ranked.counted),
        [one.seat for one in ranked.winners],
        [(titles[name], prize) for name, prize in won.items()],
    )


def draw_results(hall: Room, _stamp: str) -> DrawnResults:
    results = present_results(hall)
    own = {row.standing.seat.pk: (row.standing.rank, row.standing.points) for row in results.rows}
    html = render_to_string("events/results.html", {"results": results})
    return DrawnResults(html, results.is_over, results.any_played, own)


def state_json(hall: Room, _stamp: str) -> dict[str, object]:
    ranked = ranking.rank(event_in(hall))
    with translation.override(None):  # "Former player" is the same for every program.
        return {
            "round": len(ranked.rounds),
            "over": ranked.is_over,
            "seats": [{"id": seat.pk, "name": seat.name} for seat in hall.roster],
            "tables": [
                {
                    "number": one.number,
                    "path": one.room.get_absolute_url(),
                    "players": list(map(str, one.players)),
                }
                for one in next(reversed(ranked.rounds.values()), [])
            ],
            "standings": [
                {"name": str(one.seat), "rank": one.rank, "points": one.points, "wins": one.wins}
                for one in ranked.standings
            ],
        }


def _cells(ranked: Ranking, standing: Standing) -> list[str]:
    def cell(round_: Round) -> str:
        if round_.number in standing.scores:
            return number(standing.scores[round_.number])
        if round_.is_final and round_.number not in standing.seated:
            return ""
        # Translators: In place of a score, for a round that someone did not play.
        return "…" if round_.number in standing.seated else _("missed")

    return list(map(cell, ranked.rounds))
