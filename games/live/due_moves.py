"""Making the move that is due in a room: a bot's, or the timer's."""

import asyncio
from contextlib import suppress

from games.live.database import in_database
from games.live.hub import hub
from games.models import BotSpeed, Room
from games.signals import DicePicked
from games.table.bots import PACES
from games.table.presenters.tray import places_of
from games.table.services import play
from games.table.services.bots import bots_turn, think
from games.web.refusals import Refused


async def make_due_move(room: Room) -> None:
    # A refusal means that someone else moved first.
    with suppress(Refused):
        if not (turn := bots_turn(room)):
            await in_database(play.time_out, code=room.code, version=room.version)
            return
        room = await _move_bot(room)
        # Each move queues for the database afresh, so other rooms get theirs in between.
        while room.bot_speed == BotSpeed.INSTANT and bots_turn(room) == turn:
            room = await _move_bot(room)


async def _move_bot(room: Room) -> Room:
    game = room.game
    assert game
    move = await asyncio.to_thread(think, game)
    if move.keep and (shown := PACES[game.bot_speed].after_pick):
        hub.tell(DicePicked(room.pk, room.version, places_of(move.keep, game.state.turn.dice)))
        await asyncio.sleep(shown)
    return await in_database(play.make_bot_move, code=room.code, version=room.version, move=move)
