"""A bot's turn: what it chooses, how fast it plays, and skipping ahead."""

import random

from games.access import game_rights, roles
from games.access.roles import Who
from games.access.room_lookup import rooms
from games.models import Game, Room
from games.rules.moves import Move
from games.strategy.bots import bot_move
from games.table import odds
from games.table.services.changes import AlreadyDone, changing
from games.table.services.play import make_bot_move
from games.table.timer.services import restart_countdown
from games.web.refusals import Stale


def think(game: Game) -> Move:
    """A bot is given the state alone, so it cannot see the seed."""
    assert game.mover
    table = odds.library().table(game.ruleset)
    return bot_move(game.mover.bot, game.state, table, random.Random())


def bots_turn(room: Room) -> tuple[int, int] | None:
    """Which turn of which game, if a bot is playing one."""
    game = room.playing
    return (game.pk, game.state.turns) if game and game.mover and game.mover.bot else None


def hurry(*, room: Room, who: Who) -> None:
    """Play out the bot's turn, if it still is one. Nothing is locked while the bot thinks."""
    roles.require_member(room, who)
    if not (turn := bots_turn(room)):
        return
    game_rights.check_hurry(room, who)
    while bots_turn(room) == turn:
        move = think(game_rights.require_game(room))
        try:
            room = make_bot_move(code=room.code, version=room.version, move=move)
        except Stale:  # The pacer or another tap made that move.
            room = rooms().get(pk=room.pk)


def set_speed(*, room_id: int, who: Who, speed: str) -> None:
    """For the game in progress too."""
    with changing(room_id) as room:
        roles.require_host(room, who)
        if room.bot_speed == speed:
            raise AlreadyDone
        room.bot_speed = speed
        room.save(update_fields=["bot_speed"])
        if game := room.playing:
            game.bot_speed = speed
            countdown = restart_countdown(game) if bots_turn(room) else []
            game.save(update_fields=["bot_speed", *countdown])
