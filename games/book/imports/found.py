"""Games as they were understood from a file, before any is stored."""

import hashlib
from collections import Counter
from dataclasses import dataclass, field
from datetime import date, datetime, time, timedelta, tzinfo
from typing import Any

from django.utils.translation import gettext as _

from games import clock
from games.language.numbers import number
from games.names import LONGEST_NAME, name_key
from games.rules.record import Record
from games.rules.state import MOST_PLAYERS
from games.web.refusals import Malformed, TooLarge

MOST_GAMES = 5000
MOST_BYTES = 20 * 1024 * 1024
FIRST_YEAR = 1900
NOON = time(12)


@dataclass(frozen=True)
class Found:
    """A game, with a record or as a result alone. Its lists have an item for each person."""

    origin: str  # the same wherever and whenever it is imported
    started: datetime
    finished: datetime
    seats: list[str]  # the names that standings go by
    scores: list[int]  # by side
    winner: int | None  # the index of a side
    counts: bool = True
    bots: list[str] = field(default_factory=list)
    teams: list[list[str]] = field(default_factory=list)  # as a record has them, if it does
    record: Record | None = None
    details: dict[str, Any] = field(default_factory=dict)  # the record's other keys

    @property
    def sides(self) -> list[int]:
        """Each person's index in the rules, which teammates share."""
        shared = [index for index, team in enumerate(self.teams) for _member in team]
        return shared or list(range(len(self.seats)))


@dataclass
class Reading:
    """All that a file holds."""

    games: list[Found] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)  # on what was left out

    def add(self, game: Found) -> None:
        self.games.append(game)
        require_few(len(self.games))


class Results:
    """Makes results alone. Two that are alike in one file are two games."""

    def __init__(self, zone: tzinfo) -> None:
        self._zone = zone
        self._alike, self._that_day = Counter[object](), Counter[date]()

    def make(self, day: date, scores: list[tuple[str, int]], winner: str = "") -> Found:
        now = clock.now()
        if not date(FIRST_YEAR, 1, 1) <= day <= now.astimezone(self._zone).date():
            raise Malformed(_("That date has yet to come, or is before 1900."))
        names, points = [name for name, _score in scores], [score for _name, score in scores]
        check_names(names)
        same = day, sorted((name_key(name), score) for name, score in scores)
        self._alike[repr(same)] += 1
        self._that_day[day] += 1
        # At noon it is that day for readers far to the east and west too.
        at = datetime.combine(day, NOON, self._zone) + timedelta(seconds=self._that_day[day])
        origin, at = fingerprint(same, self._alike[repr(same)]), min(at, now)
        return Found(origin, at, at, names, points, _winner(names, points, winner))


def check_names(names: list[str]) -> None:
    if not 2 <= len(names) <= MOST_PLAYERS:
        raise Malformed(_("A result needs the scores of two to twelve players."))
    for place, name in enumerate(names):
        check_name(name)
        if name_key(name) in map(name_key, names[:place]):
            raise Malformed(_("%(name)s has two scores in one game.") % {"name": name})


def check_name(name: str) -> None:
    if not name_key(name):
        raise Malformed(_("A score has no name."))
    if len(name) > LONGEST_NAME:
        text = _("“%(name)s…” is longer than a name’s %(most)d characters.")
        raise Malformed(text % {"name": name[:LONGEST_NAME], "most": LONGEST_NAME})


def require_few(games: int) -> None:
    if games > MOST_GAMES:
        text = _("A file can hold %(most)s games at most. Split it, and import each part.")
        raise TooLarge(text % {"most": number(MOST_GAMES)})


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:32]


def _winner(names: list[str], scores: list[int], named: str) -> int | None:
    """Return who has the highest score. Of several, only one who is named wins."""
    best = [place for place, score in enumerate(scores) if score == max(scores)]
    if not named:
        return best[0] if len(best) == 1 else None
    for place in best:
        if name_key(names[place]) == name_key(named):
            return place
    text = _("%(name).40s is named as the winner, but does not have the highest score.")
    raise Malformed(text % {"name": named})
