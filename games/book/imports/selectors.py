"""What a room already has of the games and names in a file."""

from collections import defaultdict
from datetime import UTC, date, datetime
from typing import NamedTuple

from games.book.imports.found import Found
from games.models import Game, HistoryEntry, Holder, Player, Room, Seat
from games.models.play import in_sight
from games.names import name_key
from games.table.selectors import with_lineups

SeatKey = tuple[str, str]  # a name's key, and a bot's strength


def origins_in(room: Room) -> set[str]:
    """Return what the room's games are known by. One that was played here has only its id."""
    known = room.games.filter(in_sight()).values_list("origin", "public_id")
    return {name for names in known for name in names if name}


def new_among(games: list[Found], room: Room) -> list[Found]:
    """Leave out what the room has, also a result whose names have since been changed or joined."""
    known, results = origins_in(room), results_in(room)
    new = {game.origin: game for game in games if game.origin not in known}
    brought = {game.origin for game in games}
    spare = {
        day: [one for one in kept if one.origin not in brought] for day, kept in results.items()
    }

    def is_known(game: Found) -> bool:
        scores, own = sorted(game.scores), _scores_by_name(game)
        for one in (kept := [] if game.record else spare.get(_day(game.finished), [])):
            if sorted(one.scores.values()) == scores and own.items() & one.scores.items():
                kept.remove(one)
                return True
        return False

    return [game for game in new.values() if not is_known(game)]


class KeptResult(NamedTuple):
    origin: str
    scores: dict[str, int]  # by the key of each seat's name


def results_in(room: Room) -> dict[date, list[KeptResult]]:
    games = room.games.filter(in_sight(), source=Game.Source.RESULT)
    by_day = defaultdict(list)
    for game in games.only("origin", "started", "snapshot").prefetch_related(
        with_lineups("players")
    ):
        stands = game.snapshot["players"]
        scores = {one.seat.name_key: stands[one.index]["score"] for one in game.lineup}
        by_day[_day(game.started)].append(KeptResult(game.origin, scores))
    return by_day


def look_alikes(games: list[Found], new: list[Found], room: Room) -> set[str]:
    """Return the new results that may be a kept one with a score mended, by their origins."""
    results, brought = results_in(room), {game.origin for game in games}
    return {
        game.origin
        for game in new
        for one in (() if game.record else results.get(_day(game.finished), ()))
        if one.origin not in brought and one.scores.keys() == _scores_by_name(game).keys()
    }


def listed_already(room: Room) -> set[tuple[int, str]]:
    """Return the room's people, each with what every game in their history is known by."""
    people = Holder.objects.filter(seat__room=room).values("person")
    entries = HistoryEntry.objects.filter(in_sight("game__"), person__in=people)
    known = entries.values_list("person", "game__origin", "game__public_id")
    return {(person, name) for person, *names in known for name in names if name}


def _scores_by_name(game: Found) -> dict[str, int]:
    return dict(zip(map(name_key, game.seats), game.scores, strict=False))


def _day(moment: datetime) -> date:
    return moment.astimezone(UTC).date()


def keys_of(game: Found) -> list[SeatKey]:
    bots = game.bots or [""] * len(game.seats)
    return [(name_key(name), bot) for name, bot in zip(game.seats, bots, strict=True)]


def seats_by_name(room: Room) -> dict[SeatKey, Seat]:
    """Return the seats by their names, and by those that they played under before.

    Of several that have one name, the one at the table is meant, or else the last.
    """
    seats = sorted(room.seats.exclude(name=""), key=lambda one: (one in room.roster, one.pk))
    by_id = {seat.pk: seat for seat in seats}
    played = Player.objects.filter(seat__in=by_id).values_list("name", "seat").distinct()
    earlier = {(name_key(name), by_id[seat].bot): by_id[seat] for name, seat in played}
    present = {(seat.name_key, seat.bot): seat for seat in seats}
    return earlier | present
