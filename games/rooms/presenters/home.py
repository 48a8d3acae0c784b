"""The front page."""

from dataclasses import dataclass
from datetime import UTC, datetime

from django.utils.translation import gettext as _

from games.models import Person, Room, Seat, Side
from games.rooms.house_rules.presenters.words import rules_name
from games.rooms.selectors import claims_awaiting, rooms_of, rooms_with_news_for
from games.table.timer.presenters import Wait, present_wait

NO_DEADLINE = datetime.max.replace(tzinfo=UTC)
IN_SIGHT = 4  # rooms


@dataclass(frozen=True)
class RoomEntry:
    room: Room
    rules: str
    stage: str
    your_turn: bool
    wait: Wait | None
    claimed: Seat | None  # by someone who waits for this person's word
    let_in: Seat | None  # which a new device has been given, as they have yet to hear

    @property
    def scores(self) -> list[tuple[Side, int]]:
        """Those of the game in progress, which tell it from others among the same people."""
        if not (game := self.room.playing):
            return []
        return [(game.sides[one], game.state.players[one].score) for one in game.state.remaining]


@dataclass(frozen=True)
class MyRooms:
    waiting: list[RoomEntry]  # unhurried games in which it is their turn, the most urgent first
    in_sight: list[RoomEntry]
    folded: list[RoomEntry]

    def __bool__(self) -> bool:
        return bool(self.waiting or self.in_sight)


@dataclass(frozen=True)
class Typed:
    """What the two forms hold, so that a refusal loses none of it."""

    name: str
    preset: str
    room_name: str
    unhurried: bool
    turn_limit: str
    code: str

    @property
    def has_more(self) -> bool:
        """Whether anything that is folded away has been changed."""
        return self.preset != "classic" or self.unhurried or bool(self.room_name)


def present_my_rooms(person: Person | None) -> MyRooms:
    mine = _entries(person) if person else []
    waits = {
        entry: (entry.wait.until or NO_DEADLINE, entry.wait.since)
        for entry in mine
        if entry.wait and entry.your_turn
    }
    rest = sorted((one for one in mine if one not in waits), key=lambda one: _rank(one, mine[0]))
    return MyRooms(sorted(waits, key=waits.__getitem__), rest[:IN_SIGHT], rest[IN_SIGHT:])


def _rank(entry: RoomEntry, latest: RoomEntry) -> tuple[bool, bool, bool]:
    """Put first what needs them, then their company: each game against a bot is a room too."""
    alone = sum(not seat.bot for seat in entry.room.roster) == 1
    goes_on = entry.your_turn and (entry is latest or not alone)
    return not (entry.claimed or entry.let_in), not goes_on, alone


def _entries(person: Person) -> list[RoomEntry]:
    claimed, let_in = claims_awaiting(person), rooms_with_news_for(person)
    awaited = set(Seat.objects.taken().awaiting(person.pk).values_list("pk", flat=True))
    return [
        RoomEntry(
            room,
            rules_name(room.ruleset, room.rules_name),
            _stage(room),
            your_turn=bool((game := room.playing) and game.mover and game.mover.seat_id in awaited),
            wait=present_wait(game) if game else None,
            claimed=claimed.get(room.pk),
            let_in=let_in.get(room.pk),
        )
        for room in rooms_of(person)
    ]


def _stage(room: Room) -> str:
    if room.part:
        return _("an event")
    if room.playing:
        return _("game in progress")
    return _("between games") if room.game else _("not started")
