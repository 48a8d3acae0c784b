"""Who is in a room. Someone is away if they have no page open, or keep a game waiting.

In an unhurried room nobody is expected to be there, so that takes three days.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from django.db.models import QuerySet

from games import clock
from games.models import Game, Player, Room, Seat, Visit

GRACE = timedelta(seconds=3)  # a reload is not a departure
IDLE = timedelta(minutes=2)  # after which a mover who has done nothing is away
LONG_AWAY = timedelta(minutes=1)
GONE = timedelta(minutes=5)
PATIENCE = timedelta(days=3)  # in an unhurried room, in place of all three

_NEVER = datetime.min.replace(tzinfo=UTC)


@dataclass(frozen=True)
class Presence:
    now: datetime
    connected_until: dict[int, datetime]  # by person
    unknown: int  # connections of browsers that have never joined anything
    idle_from: dict[int, datetime]  # the mover, and those passed over: away from then on
    passed_over: set[int]  # skipped or stood in for while idle, and no more active since

    def connected(self, person_id: int | None) -> bool:
        return self.connected_until.get(person_id or 0, _NEVER) > self.now

    def here(self, person_id: int | None) -> bool:
        return self._away_from(person_id) > self.now

    def attends(self, person_id: int | None) -> bool:
        """At the table this minute, at either pace."""
        return self.here(person_id)

    def idle(self, person_id: int | None) -> bool:
        return self.connected(person_id) and not self.here(person_id)

    def away_for(self, person_id: int | None, time: timedelta) -> bool:
        return self._away_from(person_id) <= self.now - time

    @property
    def people(self) -> set[int]:
        return {person_id for person_id in self.connected_until if self.connected(person_id)}

    @property
    def anybody(self) -> bool:
        return bool(self.unknown or self.people)

    @property
    def keeps_waiting(self) -> bool:
        """Whether someone is away only until the next move."""
        return any(map(self.idle, self.idle_from))

    def players_in(self, game: Game) -> list[Player]:
        """Those that a game can expect to move. Each seat on a device is one of them."""
        expected = self.people - self.passed_over
        return [player for player in game.still_in if player.person_id in expected]

    @property
    def next_longer_away(self) -> datetime | None:
        """When someone who is away will next have been so for long enough to matter."""
        away = (self._away_from(one) for one in self.connected_until if not self.here(one))
        moments = (since + time for since in away for time in (LONG_AWAY, GONE))
        return min((at for at in moments if at > self.now), default=None)

    @property
    def next_idle(self) -> datetime | None:
        return min((at for at in self.idle_from.values() if at > self.now), default=None)

    def _away_from(self, person_id: int | None) -> datetime:
        until = self.connected_until.get(person_id or 0, _NEVER)
        return min(until, self.idle_from.get(person_id or 0, until))


@dataclass(frozen=True)
class UnhurriedPresence(Presence):
    last_looked: dict[int, datetime]
    looking: set[int]

    def attends(self, person_id: int | None) -> bool:
        return person_id in self.looking

    def idle(self, person_id: int | None) -> bool:
        return False

    def away_for(self, person_id: int | None, time: timedelta) -> bool:
        return not self.here(person_id)

    @property
    def keeps_waiting(self) -> bool:
        return not all(map(self.here, self.idle_from))

    @property
    def next_longer_away(self) -> datetime | None:
        return min(
            (at for at in map(self._away_from, self.last_looked) if at > self.now), default=None
        )

    def _away_from(self, person_id: int | None) -> datetime:
        """The mover's days count from the last move, however seldom or often they look."""
        looked = self.last_looked.get(person_id or 0, _NEVER)
        return self.idle_from.get(person_id or 0, looked + PATIENCE)


def presence_in(room: Room) -> Presence:
    read = _read_unhurried if (room.playing or room).unhurried else _read
    return read(room.pk, room.playing)


def presence_at(game: Game) -> Presence:
    return (_read_unhurried if game.unhurried else _read)(game.room_id, game)


def is_looking(room_id: int, person_id: int) -> bool:
    """They have a page of the room open, and in sight."""
    visits = Visit.objects.filter(room=room_id, person=person_id)
    return visits.filter(hidden=False, until__gt=clock.now()).exists()


def rooms_left_between(
    start: datetime, end: datetime
) -> QuerySet[Visit, tuple[int, datetime | None]]:
    """Each with the time at which its bot or timer is due."""
    ended = Visit.objects.filter(until__gt=start, until__lte=end)
    return ended.values_list("room", "room__game__due")


def connections_in(room_id: int) -> list[int | None]:
    """The person behind each socket that is open, not counting those just closed."""
    current = _visits(room_id, clock.now() + GRACE)
    return [person for person, polling, *_times in current if not polling]


def _visits(room_id: int, after: datetime) -> QuerySet[Visit, Any]:
    visits = Visit.objects.filter(room=room_id, until__gt=after)
    return visits.values_list("person", "polling", "until", "active")


def _read(room_id: int, game: Game | None) -> Presence:
    now, unknown = clock.now(), 0
    until: dict[int, datetime] = {}
    active: dict[int, datetime] = {}
    for person, _polling, ends, acted in _visits(room_id, now - GONE):
        if person:
            until[person] = max(ends, until.get(person, ends))
            active[person] = max(acted, active.get(person, acted))
        else:
            unknown += ends > now
    passed_over = {
        player.person_id: player.passed_over
        for player in (game.still_in if game else ())
        if player.person_id in active
        and player.passed_over
        and player.passed_over > active[player.person_id]
    }
    idle_from = _mover_idle_from(game, active) if game else {}
    return Presence(now, until, unknown, idle_from | passed_over, set(passed_over))


def _read_unhurried(room_id: int, game: Game | None) -> UnhurriedPresence:
    now = clock.now()
    seats = Seat.objects.filter(room=room_id, status=Seat.Status.TAKEN).exclude(person=None)
    visits = list(Visit.objects.filter(room=room_id))
    looks = [(seat.person_id, seat.looked or seat.arrived) for seat in seats]
    looks += [(visit.person_id, visit.seen) for visit in visits if visit.seen]
    current = [visit for visit in visits if visit.until > now]
    mover = game.mover if game else None
    waited_for = mover.person_id if mover and not mover.bot else None
    return UnhurriedPresence(
        now,
        connected_until={visit.person_id: visit.until for visit in current if visit.person_id},
        unknown=sum(not visit.person_id for visit in current),
        idle_from={waited_for: game.waiting_since + PATIENCE} if game and waited_for else {},
        passed_over=set(),
        last_looked={who: at for who, at in sorted(looks, key=lambda look: look[1]) if who},
        looking={visit.person_id for visit in current if visit.person_id and not visit.hidden},
    )


def _mover_idle_from(game: Game, active: dict[int, datetime]) -> dict[int, datetime]:
    """Only where they keep another person waiting, which nobody does at a score pad."""
    mover = game.mover
    if not mover or mover.bot or game.real_dice or mover.person_id not in active:
        return {}
    if not any(player.person_id not in (None, mover.person_id) for player in game.still_in):
        return {}
    return {mover.person_id: max(game.waiting_since, active[mover.person_id]) + IDLE}
