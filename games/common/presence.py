"""Who is in a room. Someone is away if they have no page open, or keep a game waiting."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from games import clock
from games.models import Game, Player, Room, Visit

GRACE = timedelta(seconds=3)  # a reload is not a departure
IDLE = timedelta(minutes=2)  # after which a mover who has done nothing is away
LONG_AWAY = timedelta(minutes=1)
GONE = timedelta(minutes=5)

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


def presence_in(room: Room) -> Presence:
    return _read(room.pk, room.playing)


def presence_at(game: Game) -> Presence:
    return _read(game.room_id, game)


def rooms_left_between(start: datetime, end: datetime) -> dict[int, datetime | None]:
    """Each with the time at which its bot or timer is due."""
    ended = Visit.objects.filter(until__gt=start, until__lte=end)
    return dict(ended.values_list("room", "room__game__due"))


def connections_in(room_id: int) -> list[int | None]:
    """The person behind each socket that is open, not counting those just closed."""
    sockets = Visit.objects.filter(room=room_id, polling=False, until__gt=clock.now() + GRACE)
    return list(sockets.values_list("person", flat=True))


def _read(room_id: int, game: Game | None) -> Presence:
    now, unknown = clock.now(), 0
    until: dict[int, datetime] = {}
    active: dict[int, datetime] = {}
    visits = Visit.objects.filter(room=room_id, until__gt=now - GONE)
    for person, ends, acted in visits.values_list("person", "until", "active"):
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


def _mover_idle_from(game: Game, active: dict[int, datetime]) -> dict[int, datetime]:
    """Only where they keep another person waiting, which nobody does at a score pad."""
    mover = game.mover
    if not mover or mover.bot or game.real_dice or mover.person_id not in active:
        return {}
    if not any(player.person_id not in (None, mover.person_id) for player in game.still_in):
        return {}
    return {mover.person_id: max(game.waiting_since, active[mover.person_id]) + IDLE}
