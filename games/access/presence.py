"""Who is in a room. Someone is away if they have no page open, or keep a game waiting.

In an unhurried room nobody is expected to be there, so that takes three days.
"""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from games import clock
from games.models import Game, Holder, Holders, Player, Room, Seat, Visit

GRACE = timedelta(seconds=3)  # a reload is not a departure
IDLE = timedelta(minutes=2)  # after which a mover who has done nothing is away
LONG_AWAY = timedelta(minutes=1)
PATIENCE = timedelta(days=3)  # in an unhurried room, in place of both

_NEVER = datetime.min.replace(tzinfo=UTC)

Whom = Seat | int | None  # a person, or a seat: that is there while anyone who may move for it is


@dataclass(frozen=True)
class Presence:
    now: datetime
    holders: Holders
    connected_until: dict[int, datetime]  # by person
    unknown: int  # connections of browsers that have never joined anything
    idle_from: dict[int, datetime]  # the mover, and those passed over: away from then on
    passed_over: set[int]  # skipped or stood in for while idle, and no more active since

    def connected(self, whom: Whom) -> bool:
        return not self.people.isdisjoint(self._people(whom))

    def here(self, whom: Whom) -> bool:
        return self._last_here(whom) > self.now

    def attends(self, whom: Whom) -> bool:
        """Tell whether they are at the table this minute, at either pace."""
        return self.here(whom)

    def idle(self, whom: Whom) -> bool:
        return self.connected(whom) and not self.here(whom)

    def away_for(self, whom: Whom, time: timedelta) -> bool:
        return self._last_here(whom) <= self.now - time

    @property
    def people(self) -> set[int]:
        return {person for person, until in self.connected_until.items() if until > self.now}

    @property
    def anybody(self) -> bool:
        return bool(self.unknown or self.people)

    @property
    def keeps_waiting(self) -> bool:
        """Whether someone is away only until the next move."""
        return any(map(self.idle, self.idle_from))

    def players_in(self, game: Game) -> list[Player]:
        """Return those that a game can expect to move. Each seat on a device is one of them."""
        expected = self.people - self.passed_over
        return [one for one in game.still_in if expected.intersection(self._people(one.seat))]

    @property
    def next_longer_away(self) -> datetime | None:
        """When someone who is away will next have been so for long enough to matter."""
        away = (self._away_from(one) for one in self.connected_until if not self.here(one))
        return min((at for since in away if (at := since + LONG_AWAY) > self.now), default=None)

    @property
    def next_idle(self) -> datetime | None:
        return min((at for at in self.idle_from.values() if at > self.now), default=None)

    def _people(self, whom: Whom) -> list[int]:
        if isinstance(whom, Seat):
            return self.holders.hands(whom)
        return [whom] if whom else []

    def _last_here(self, whom: Whom) -> datetime:
        return max(map(self._away_from, self._people(whom)), default=_NEVER)

    def _away_from(self, person: int) -> datetime:
        until = self.connected_until.get(person, _NEVER)
        return min(until, self.idle_from.get(person, until))


@dataclass(frozen=True)
class UnhurriedPresence(Presence):
    last_looked: dict[int, datetime]
    looking: set[int]

    def attends(self, whom: Whom) -> bool:
        return not self.looking.isdisjoint(self._people(whom))

    def idle(self, whom: Whom) -> bool:
        return False

    def away_for(self, whom: Whom, time: timedelta) -> bool:
        return not self.here(whom)

    @property
    def keeps_waiting(self) -> bool:
        return not all(map(self.here, self.idle_from))

    @property
    def next_longer_away(self) -> datetime | None:
        return min(
            (at for at in map(self._away_from, self.last_looked) if at > self.now), default=None
        )

    def _away_from(self, person: int) -> datetime:
        """Count the mover's days from the last move, however seldom or often they look."""
        return self.idle_from.get(person, self.last_looked.get(person, _NEVER) + PATIENCE)


def presence_in(room: Room) -> Presence:
    read = _read_unhurried if (room.playing or room).unhurried else _read
    return read(room.pk, room.playing, room.holders)


def presence_at(game: Game) -> Presence:
    read = _read_unhurried if game.unhurried else _read
    return read(game.room_id, game, Holders.read(game.room_id))


def is_looking(room_id: int, person_id: int) -> bool:
    """Tell whether they have a page of the room open, and in sight."""
    visits = Visit.objects.filter(room=room_id, person=person_id)
    return visits.filter(hidden=False, until__gt=clock.now()).exists()


def rooms_left_between(start: datetime, end: datetime) -> list[tuple[int, datetime | None]]:
    """Return the rooms where a visit ended, each with the time when its bot or timer is due."""
    ended = Visit.objects.filter(until__gt=start, until__lte=end)
    return list(ended.values_list("room", "room__game__due"))


def connections_in(room_id: int) -> list[int | None]:
    """Return the person behind each socket that is open, not counting those just closed."""
    sockets = Visit.objects.filter(room=room_id, polling=False, until__gt=clock.now() + GRACE)
    return list(sockets.values_list("person", flat=True))


def _read(room_id: int, game: Game | None, holders: Holders) -> Presence:
    now, unknown = clock.now(), 0
    until: dict[int, datetime] = {}
    active: dict[int, datetime] = {}
    visits = Visit.objects.filter(room=room_id, until__gt=now - LONG_AWAY)
    for person, ends, acted in visits.values_list("person", "until", "active"):
        if person:
            until[person] = max(ends, until.get(person, ends))
            active[person] = max(acted, active.get(person, acted))
        else:
            unknown += ends > now
    passed_over = {
        person: player.passed_over
        for player in (game.still_in if game else ())
        for person in holders.awaited(player.seat)
        if person in active and player.passed_over and player.passed_over > active[person]
    }
    idle_from = _mover_idle_from(game, holders, active) if game else {}
    return Presence(now, holders, until, unknown, idle_from | passed_over, set(passed_over))


def _read_unhurried(room_id: int, game: Game | None, holders: Holders) -> UnhurriedPresence:
    now = clock.now()
    members = Holder.objects.of_members().filter(seat__room=room_id)
    visits = list(Visit.objects.filter(room=room_id))
    looks: list[tuple[int | None, datetime]] = [
        (one.person_id, one.looked or one.since) for one in members
    ]
    looks += [(visit.person_id, visit.seen) for visit in visits if visit.seen]
    current = [visit for visit in visits if visit.until > now]
    idle_from = {}
    if game and game.mover and not game.mover.bot:
        idle_from = dict.fromkeys(holders.awaited(game.mover.seat), game.waiting_since + PATIENCE)
    return UnhurriedPresence(
        now,
        holders,
        connected_until={visit.person_id: visit.until for visit in current if visit.person_id},
        unknown=sum(not visit.person_id for visit in current),
        idle_from=idle_from,
        passed_over=set(),
        last_looked={who: at for who, at in sorted(looks, key=lambda look: look[1]) if who},
        looking={visit.person_id for visit in current if visit.person_id and not visit.hidden},
    )


def _mover_idle_from(
    game: Game, holders: Holders, active: dict[int, datetime]
) -> dict[int, datetime]:
    """Count only where they keep another person waiting, which nobody does at a score pad."""
    if not game.mover or game.mover.bot or game.real_dice:
        return {}
    movers = set(holders.awaited(game.mover.seat))
    if all(movers.issuperset(holders.awaited(player.seat)) for player in game.still_in):
        return {}
    return {one: max(game.waiting_since, active[one]) + IDLE for one in movers & active.keys()}
