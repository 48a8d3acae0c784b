"""The page around the table, which differs by viewer."""

from dataclasses import dataclass

from django.utils.safestring import SafeString

from games.common import access
from games.common.access import Who
from games.common.presence import presence_in
from games.models import Game, Room, Seat
from games.rooms.presenters.chat import REACTIONS, Line, present_line
from games.rooms.presenters.house_rules import PRESET_WORDS, in_plain_words, rules_name
from games.rooms.presenters.presence import PresencePatch, present_presence, seats_away
from games.rooms.selectors import chat_in, wins_in
from games.rules.ruleset import preset_of
from games.rules.state import MOST_PLAYERS
from games.table.bots import BOTS
from games.table.presenters.arena import Viewpoint
from games.table.presenters.scoring import Combination, what_scores
from games.table.presenters.table import draw_table, layout_of


@dataclass(frozen=True)
class Member:
    seat: Seat
    yours: bool
    owner: bool
    watching: bool
    still_in: bool
    to_move: bool
    wins: int


@dataclass(frozen=True)
class You:
    seats: list[int]
    owner: bool
    playing: bool
    scorer: bool
    removed: bool
    to_move: bool


@dataclass(frozen=True)
class HouseRules:
    name: str
    preset: str | None
    in_words: list[str]
    scoring: list[Combination]
    real_dice: bool
    timer: int
    hints: bool


@dataclass(frozen=True)
class RoomPage:
    table: SafeString
    layout: str
    classes: str  # which switch on this viewer's part of the table
    presence: PresencePatch
    you: You
    host_seat: Seat | None
    members: list[Member]
    takes_newcomers: bool
    full: bool
    rules: HouseRules
    chat: list[Line]

    reactions = REACTIONS
    bots = BOTS
    presets = PRESET_WORDS


def present_room(room: Room, who: Who) -> RoomPage:
    presence, game = presence_in(room.pk), room.playing
    you, away, wins = _you(room, who), seats_away(room, presence), wins_in(room)
    return RoomPage(
        table=draw_table(room, Viewpoint(you.seats, away, you.to_move)),
        layout=layout_of(room),
        classes=_classes(room, you, away),
        presence=present_presence(room, who, presence),
        you=you,
        host_seat=next(iter(access.seats_of(room, room.owner_id)), None),
        members=[_member(room, seat, who, wins.get(seat.pk, 0)) for seat in room.roster],
        takes_newcomers=bool(game and access.takes_newcomers(game)),
        full=len(room.roster) >= MOST_PLAYERS,
        rules=_house_rules(room, game),
        chat=[present_line(line) for line in chat_in(room)] if you.seats else [],
    )


def _you(room: Room, who: Who) -> You:
    seats = [seat.pk for seat in access.seats_of(room, who)]
    mover = room.playing and room.playing.mover
    return You(
        seats,
        owner=access.is_owner(room, who),
        playing=access.is_playing(room, who),
        scorer=bool(room.game and access.may_score(room, room.game, who)),
        removed=not seats and access.is_removed(room, who),
        to_move=bool(mover and mover.seat_id in seats),
    )


def _classes(room: Room, you: You, away: list[int]) -> str:
    mover = room.playing and room.playing.mover
    classes = {
        "in-game" if room.playing else "after-game" if room.game else "in-lobby": True,
        "mine": you.to_move,
        "stalled": bool(mover and mover.seat_id in away),
        "player": you.playing or you.owner,
        "scorer": you.scorer,
        "shared": len(you.seats) > 1,
    }
    return " ".join(name for name, applies in classes.items() if applies)


def _member(room: Room, seat: Seat, who: Who, wins: int) -> Member:
    game = room.playing
    player = game.player_at(seat) if game else None
    return Member(
        seat,
        yours=who is not None and seat.person_id == who,
        owner=seat in access.seats_of(room, room.owner_id)[:1],
        watching=not player if game else seat not in room.next_lineup,
        still_in=bool(game and player in game.still_in),
        to_move=bool(game and player == game.mover),
        wins=wins,
    )


def _house_rules(room: Room, game: Game | None) -> HouseRules:
    # A real-dice game that is reopened keeps its rules, whatever the room has chosen since.
    chosen = game or room
    return HouseRules(
        name=rules_name(chosen.ruleset),
        preset=preset_of(chosen.ruleset),
        in_words=in_plain_words(chosen.ruleset),
        scoring=what_scores(chosen.ruleset),
        real_dice=chosen.real_dice,
        timer=chosen.timer,
        hints=game.hints if game else room.gives_hints,
    )
