"""Who is in a room."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from games import clock
from games.models import Game, Player, Visit

GRACE = timedelta(seconds=3)  # a reload is not a departure
LONG_AWAY = timedelta(minutes=1)


@dataclass(frozen=True)
class Presence:
    now: datetime
    seen_until: dict[int, datetime]  # by person
    unknown: int  # connections of browsers that have never joined anything

    def here(self, person_id: int | None) -> bool:
        return self._seen_since(person_id, self.now)

    def long_away(self, person_id: int | None) -> bool:
        return not self._seen_since(person_id, self.now - LONG_AWAY)

    @property
    def people(self) -> set[int]:
        return {person_id for person_id in self.seen_until if self.here(person_id)}

    @property
    def anybody(self) -> bool:
        return bool(self.unknown or self.people)

    def players_here(self, game: Game) -> list[Player]:
        """The people still in a game who are in the room. Each seat on a device is one of them."""
        return [player for player in game.still_in if self.here(player.person_id)]

    def _seen_since(self, person_id: int | None, moment: datetime) -> bool:
        return person_id in self.seen_until and self.seen_until[person_id] > moment


def presence_in(room_id: int) -> Presence:
    now = clock.now()
    visits = list(
        Visit.objects.filter(room=room_id, until__gt=now - LONG_AWAY)
        .order_by("until")
        .values_list("person", "until")
    )
    return Presence(
        now,
        seen_until={person: until for person, until in visits if person},
        unknown=sum(not person and until > now for person, until in visits),
    )


def rooms_left_between(start: datetime, end: datetime) -> dict[int, datetime | None]:
    """Each with the time at which its bot or timer is due."""
    ended = Visit.objects.filter(until__gt=start, until__lte=end)
    return dict(ended.values_list("room", "room__game__due"))


def connections_in(room_id: int) -> list[int | None]:
    """The person behind each socket that is open, not counting those just closed."""
    sockets = Visit.objects.filter(room=room_id, polling=False, until__gt=clock.now() + GRACE)
    return list(sockets.values_list("person", flat=True))
