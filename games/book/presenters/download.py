"""A whole room as one file, which gives the same standings wherever it is imported."""

import json
from collections.abc import Iterator
from itertools import count

from django.utils import translation

from games.history.presenters.record import record_text
from games.models import Game, Room
from games.models.play import in_sight
from games.names import LONGEST_NAME, name_key
from games.table.selectors import with_lineups

BATCH = 10  # games that the worker writes at a time


def batches_of(room: Room) -> Iterator[list[int]]:
    """Yield the ids of a room's finished games, oldest first."""
    games = room.games.filter(in_sight(), finished__isnull=False).order_by("finished", "pk")
    ids = list(games.values_list("pk", flat=True))
    return (ids[start : start + BATCH] for start in range(0, len(ids), BATCH))


def games_text(room: Room, ids: list[int]) -> str:
    """Write each game as a record or a result, with the names that its seats have today."""
    games = Game.objects.filter(pk__in=ids).prefetch_related(with_lineups("players"))
    with translation.override(None):
        names = _distinct_names(room)
        return ",".join(_text(room, game, names) for game in games.order_by("finished", "pk"))


def _text(room: Room, game: Game, names: dict[int, str]) -> str:
    seats = [names[player.seat_id] for player in game.lineup if not player.struck]
    if game.has_moves:
        return record_text(game, room.name, seats=seats)
    result = {
        "origin": game.origin,
        "finished": game.started.isoformat(timespec="seconds"),
        "players": seats,
        "scores": [player.score for player in game.state.players],
        "winner": game.state.winner,
        "counts": game.counts,
    }
    return json.dumps(result, ensure_ascii=False) + "\n"


def _distinct_names(room: Room) -> dict[int, str]:
    """Number those who have had the same name, so that they stay apart."""
    names: dict[int, str] = {}
    used: set[str] = set()
    for seat in room.seats.exclude(players=None).order_by(
        "-status", "pk"
    ):  # Those who are there keep theirs.
        tries = (f"{str(seat)[: LONGEST_NAME - 5]} ({n})" if n > 1 else str(seat) for n in count(1))
        names[seat.pk] = next(name for name in tries if name_key(name) not in used)
        used.add(name_key(names[seat.pk]))
    return names
