"""The front page."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.access import access
from games.models import Person, Room
from games.rooms.house_rules.presenters.words import rules_name
from games.rooms.selectors import rooms_of
from games.table.timer.presenters import Wait, present_wait

GAMES_ON_TOP = 2  # of those in progress; more would push the form off a phone


@dataclass(frozen=True)
class RoomEntry:
    room: Room
    rules: str
    stage: str
    your_turn: bool
    wait: Wait | None


@dataclass(frozen=True)
class MyRooms:
    waiting: list[RoomEntry]  # unhurried games in which it is their turn, the longest first
    on_top: list[RoomEntry]
    others: list[RoomEntry]


@dataclass(frozen=True)
class Typed:
    """What the two forms hold, so that a refusal loses none of it."""

    name: str
    preset: str
    room_name: str
    unhurried: bool
    turn_limit: str
    code: str


def present_my_rooms(person: Person | None) -> MyRooms:
    mine = [_entry(room, person) for room in rooms_of(person)] if person else []
    waits = {entry: entry.wait.since for entry in mine if entry.wait and entry.your_turn}
    rest = sorted((one for one in mine if one not in waits), key=lambda one: not one.your_turn)
    on_top = [entry for entry in rest if entry.room.playing][: max(0, GAMES_ON_TOP - len(waits))]
    others = [entry for entry in rest if entry not in on_top]
    return MyRooms(sorted(waits, key=waits.__getitem__), on_top, others)


def _entry(room: Room, person: Person) -> RoomEntry:
    if game := room.playing:
        stage, your_turn = _("game in progress"), game.mover in access.players_of(game, person.pk)
    else:
        stage, your_turn = _("between games") if room.game else _("not started"), False
    wait = present_wait(game) if game else None
    return RoomEntry(room, rules_name(room.ruleset, room.rules_name), stage, your_turn, wait)
