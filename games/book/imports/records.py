"""Reading the site's own files: one record, a list of them, or a whole room."""

import json
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games import clock
from games.book.imports.found import (
    FIRST_YEAR,
    Found,
    Reading,
    check_name,
    check_names,
    fingerprint,
    require_few,
)
from games.language.numbers import number
from games.names import LONGEST_NAME, name_key, tidy
from games.rules.record import IllegalRecord, NotARecord, Record, as_record, replay
from games.rules.state import MOST_PLAYERS
from games.table.bots import BOTS
from games.web.refusals import Malformed, reason

MOST_SCORE = 10**9


def is_json(text: str) -> bool:
    return text.lstrip("\ufeff \t\r\n")[:1] in ("{", "[")


def read_records(text: str) -> Reading:
    try:
        data = json.loads(text.lstrip("\ufeff"))
    except (ValueError, RecursionError):
        raise Malformed(_("That record is damaged, or cut short. Download it again.")) from None
    items, reading, unfinished = data if isinstance(data, list) else [data], Reading(), 0
    require_few(len(items))
    for place, item in enumerate(items, 1):
        try:
            is_result = isinstance(item, dict) and "scores" in item and "moves" not in item
            if game := _result(item) if is_result else _record(item):
                reading.add(game)
            unfinished += not game
        except Malformed as refusal:
            # Translators: "reason" is a whole sentence.
            words = {"number": number(place), "reason": refusal}
            raise Malformed(_("Game %(number)s: %(reason)s") % words) from None
    if not reading.games:
        raise Malformed(_("That file holds no finished game."))
    if unfinished:
        note = ngettext(
            "%(count)s game is not finished, and is left out.",
            "%(count)s games are not finished, and are left out.",
            unfinished,
        )
        reading.notes.append(note % {"count": number(unfinished)})
    return reading


def moment_in(text: object, otherwise: datetime) -> datetime:
    """Read a record's time. One that has no zone is in UTC, and none lies in the future."""
    with suppress(TypeError, ValueError, OverflowError):
        moment = datetime.fromisoformat(text)  # type: ignore[arg-type]
        moment = moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
        if moment.year >= FIRST_YEAR:
            return min(moment, clock.now())
    return otherwise


def _record(data: Any) -> Found | None:
    try:
        record = as_record(data)
        for state in replay(record):  # noqa: B007  (Only the last is wanted.)
            pass
    except NotARecord as error:
        # Translators: "details" is in English, and is for whoever made the file.
        raise Malformed(
            _("This is no record of a game. %(details)s") % {"details": error}
        ) from None
    except IllegalRecord as error:
        words = {"move": number(error.number), "reason": reason(error.__cause__)}  # type: ignore[arg-type]
        raise Malformed(_("Move %(move)s breaks the rules. %(reason)s") % words) from None
    if not state.over:
        return None
    started = moment_in(data.get("started"), moment_in(data.get("finished"), clock.now()))
    teams = _teams(data, record)
    names = [name for team in teams for name in team] or list(record.names)
    bots = _list_in(data, "bots", len(names), str) or [""] * len(names)
    return Found(
        _origin(data, record.players, record.moves),
        started,
        moment_in(data.get("finished"), started),
        _seats(data, names, len(names) if teams else len(record.players)),
        [player.score for player in state.players],
        state.winner,
        counts=data.get("counts") is not False and "day" not in data,
        bots=[bot if bot in BOTS else "" for bot in bots],
        teams=teams,
        record=record,
        details={key: value for key, value in data.items() if key != "moves"},
    )


def _result(data: dict[str, Any]) -> Found:
    players = data.get("players")
    count = len(players) if isinstance(players, list) else 0
    names, scores = _list_in(data, "players", count, str), _list_in(data, "scores", count, int)
    best = [place for place, score in enumerate(scores) if score == max(scores)]
    winner = data.get("winner")
    if (
        not scores
        or not 0 <= min(scores) <= max(scores) <= MOST_SCORE
        or winner not in (None, *best)
    ):
        raise Malformed(_("That record is damaged, or cut short. Download it again."))
    check_names(names := list(map(tidy, names)))
    at = moment_in(data.get("finished"), clock.now())
    winner = best[0] if len(best) == 1 else None if winner is None else int(winner)
    origin = _origin(data, names, scores, data.get("finished"))
    return Found(origin, at, at, names, scores, winner, counts=data.get("counts") is not False)


def _origin(data: dict[str, Any], *contents: object) -> str:
    given = data.get("origin") or data.get("id")
    is_usable = isinstance(given, str) and given.isascii() and given.isalnum() and len(given) <= 64
    return str(given) if is_usable else fingerprint(*contents)


def _teams(data: dict[str, Any], record: Record) -> list[list[str]]:
    teams: list[list[str]] = _list_in(data, "teams", len(record.names), list)
    names = [name for team in teams for name in team]
    fits = all(teams) and len(names) <= MOST_PLAYERS and all(type(one) is str for one in names)
    if "teams" in data and not (teams and fits):
        raise Malformed(_("That record is damaged, or cut short. Download it again."))
    return teams


def _seats(data: dict[str, Any], names: list[str], founders: int) -> list[str]:
    """Name each player's seat. A newcomer may be someone who has left; two who began are two."""
    seats: list[str] = []
    for place, name in enumerate(_list_in(data, "seats", len(names), str) or names):
        check_name(name := tidy(name))
        if place < founders and name_key(name) in map(name_key, seats):
            name = f"{name[: LONGEST_NAME - 5]} ({place + 1})"
        seats.append(name)
    return seats


def _list_in(data: dict[str, Any], key: str, count: int, kind: type) -> list[Any]:
    """Return a key's list, if it has an item of this kind for each player."""
    found = data.get(key)
    fits = isinstance(found, list) and len(found) == count
    return list(found or ()) if fits and all(type(one) is kind for one in found or ()) else []
