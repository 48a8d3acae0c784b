"""An event as its pages show it."""

from dataclasses import dataclass
from datetime import timedelta

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext as _

from games import clock
from games.access import roles
from games.access.roles import Who
from games.events import ranking
from games.events.ranking import Prize, Ranking, Standing
from games.events.selectors import Sitting, event_in, latest_round, sittings_of
from games.language.numbers import number
from games.models import Player, Room, Round, Seat
from games.table.presenters.ending import result_headline

HOLDING_UP = timedelta(minutes=1)


@dataclass(frozen=True)
class Place:
    """Where one entrant sits."""

    seat: Seat
    sitting: Sitting
    others: list[Player]


@dataclass(frozen=True)
class Progress:
    sitting: Sitting
    words: str
    holding_up: Player | None = None
    minutes: int = 0


@dataclass(frozen=True)
class Row:
    """One line of the ranking. A round's cell is a score, or says why there is none."""

    standing: Standing
    cells: list[str]


@dataclass(frozen=True)
class Results:
    """What is the same for every reader of one language."""

    rows: list[Row]
    rounds: list[Round]
    is_over: bool
    any_played: bool
    winners: list[Seat]
    prizes: list[tuple[str, Prize]]


@dataclass(frozen=True)
class DrawnResults:
    html: str
    is_over: bool
    any_played: bool
    own: dict[int, tuple[int, int]]  # each entrant's rank and points


def places_of(hall: Room, who: Who) -> list[Place]:
    """Return the tables, in the latest round, of those whom this device answers for."""
    seats = [seat for seat in roles.seats_of(hall, who) if _is_theirs(hall, seat, who)]
    return [
        Place(seat, sitting, [one for one in sitting.players if one != own])
        for sitting in sittings_of(seats, latest_round(event_in(hall)))
        for seat in seats
        if (own := sitting.player_of(seat))
    ]


def _is_theirs(hall: Room, seat: Seat, who: Who) -> bool:
    """A helper may have typed every name, and has the list of all tables for those."""
    return who in (
        hall.holders.people(seat) if roles.is_host(hall, who) else hall.holders.keepers(seat)
    )


def present_progress(sitting: Sitting) -> Progress:
    game, state = sitting.game, sitting.game.state
    if game.finished:
        return Progress(sitting, result_headline(game))
    if not sitting.has_begun:
        words = _("Not begun")
    elif state.last_round:
        words = _("Last round")
    elif state.round:
        words = _("Round %(round)d of %(all)d") % {"round": state.round, "all": state.rules.rounds}
    else:
        words = _("The leader has %(points)s") % {
            "points": number(max(one.score for one in state.players))
        }
    waited = clock.now() - game.waiting_since
    on_paper = game.real_dice and not sitting.has_begun
    late = game.mover if waited >= HOLDING_UP and not on_paper else None
    return Progress(sitting, words, late, waited // timedelta(minutes=1))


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
