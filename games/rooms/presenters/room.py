"""The page around the table, which differs by viewer."""

from collections.abc import Sequence
from typing import Any

from games.common import access
from games.common.access import Who
from games.common.presence import Presence, presence_in
from games.models import Player, Room, Seat
from games.rooms.presenters.house_rules import PRESET_WORDS, in_plain_words, rules_name
from games.rooms.selectors import chat_in, wins_in
from games.rules.ruleset import preset_of
from games.rules.state import MOST_PLAYERS, summary
from games.table.bots import BOTS
from games.table.presenters.push import layout_of, live_table, onlookers, presence_stamp
from games.table.presenters.scoring import what_scores
from games.table.presenters.table import View

REACTIONS = ("👏", "🔥", "😱", "😂", "🍀", "😭")


def present_room(room: Room, who: Who) -> View:
    presence, game = presence_in(room.pk), room.playing
    held = access.seats_of(room, who)
    yours = [seat.pk for seat in held]
    away = [seat.pk for seat in room.roster if not seat.bot and not presence.here(seat.person_id)]
    mover = game.mover if game else None
    mine = bool(mover and mover.seat_id in yours)
    # A real-dice game that is reopened keeps its rules, whatever the room has chosen since.
    ruleset = (game or room).ruleset
    wins = wins_in(room)
    members = [_member(room, seat, who, presence, wins) for seat in room.roster]
    return {
        "room": room,
        "game": game,
        "table": live_table(room, yours=yours, away=away, mine=mine),
        "layout": layout_of(room),
        "presence": presence_stamp(room, presence),
        "yours": yours,
        "away": away,
        "mine": mine,
        "stalled": bool(mover and mover.seat_id in away),
        "member": bool(held),
        "owner": access.is_owner(room, who),
        "host": access.may_act_as_host(room, who, presence),
        "playing": access.is_playing(room, who),
        "alone": game and all(p.person_id == who for p in presence.players_here(game)),
        "scorer": bool(room.game and access.may_score(room, room.game, who)),
        "removed": not held and access.is_removed(room, who),
        "host_seat": next(iter(access.seats_of(room, room.owner_id)), None),
        "members": members,
        "waiting": [member for member in members if member["watching"]],
        "may_join": game and game.state.closer is None and len(game.lineup) < MOST_PLAYERS,
        "onlookers": onlookers(room, presence),
        "full": len(room.roster) >= MOST_PLAYERS,
        "chat": chat_in(room) if held else [],
        "reactions": REACTIONS,
        "bots": BOTS,
        "presets": PRESET_WORDS,
        "preset": preset_of(ruleset),
        "rules_name": rules_name(ruleset),
        "rules_in_words": in_plain_words(ruleset),
        "scoring": what_scores(ruleset),
        "real_dice": (game or room).real_dice,
        "timer": (game or room).timer,
        "hints": game.hints if game else room.gives_hints,
    }


def present_state(room: Room, who: Who) -> dict[str, Any]:
    """`state.json`. Before the first game, it lists those seated."""
    game = room.game
    places: Sequence[Player | Seat] = game.lineup if game else room.next_lineup
    lobby = {"scores": [0] * len(places), "to_move": None, "turn_points": 0, "over": False}
    return {
        **(summary(game.state) if game else lobby | {"winner": None}),
        "version": room.version,
        "players": [str(place) for place in places],
        "you": [i for i, place in enumerate(places) if who and place.person_id == who],
        "dice": list(game.state.turn.dice) if game and not game.state.turn.farkle else [],
        "game": game.get_absolute_url() if game else None,
    }


def _member(room: Room, seat: Seat, who: Who, presence: Presence, wins: dict[int, int]) -> View:
    game = room.playing
    player = next((p for p in game.lineup if p.seat_id == seat.pk), None) if game else None
    return {
        "seat": seat,
        "yours": who is not None and seat.person_id == who,
        "owner": seat in access.seats_of(room, room.owner_id)[:1],
        "here": bool(seat.bot) or presence.here(seat.person_id),
        "watching": not player if game else seat not in room.next_lineup,
        "still_in": bool(game and player in game.still_in),
        "stand_in": player and player.stand_in,
        "wins": wins.get(seat.pk, 0),
    }
