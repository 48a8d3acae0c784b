"""An event's seating and results as CSV. Programs read them, so they are never translated."""

from collections.abc import Iterator

from django.utils import translation

from games.events.ranking import rank
from games.events.selectors import event_in
from games.history.csv.cells import as_text
from games.history.csv.presenters import BYTE_ORDER_MARK, written
from games.models import Room


def as_csv(hall: Room, which: str, separator: str) -> str:
    with translation.override(None):
        lines = _seating(hall) if which == "seating" else _results(hall)
        safe = (
            [as_text(one, separator) if isinstance(one, str) else one for one in line]
            for line in lines
        )
        return BYTE_ORDER_MARK + written(safe, separator)


def _seating(hall: Room) -> Iterator[list[object]]:
    yield ["Round", "Table", "Player"]
    for round_, sittings in rank(event_in(hall)).rounds.items():
        for sitting in sittings:
            yield from ([round_.number, sitting.number, str(one)] for one in sitting.players)


def _results(hall: Room) -> Iterator[list[object]]:
    ranked = rank(event_in(hall))
    names = ["Final" if one.is_final else f"Round {one.number}" for one in ranked.rounds]
    yield ["Rank", "Player", "Points", "Wins", *names]
    for one in ranked.standings:
        cells = (
            one.scores.get(
                round_.number, "" if round_.is_final or round_.number in one.seated else "missed"
            )
            for round_ in ranked.rounds
        )
        yield [one.rank, str(one.seat), one.points, one.wins, *cells]
