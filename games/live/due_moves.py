"""Making the move that is due in a room: a bot's, or the timer's."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

from games.common import odds
from games.common.events import DicePicked
from games.common.refusals import Refused
from games.live.database import in_database
from games.live.hub import hub
from games.models import Room
from games.rules.moves import Move
from games.rules.scoring import Faces
from games.rules.state import State
from games.strategy.bots import bot_move
from games.table.services import play

PICK_SHOWN = 0.9  # seconds between a bot's pick and its move


async def make_due_move(room: Room) -> None:
    game = room.game
    assert game and game.mover
    # A refusal means that someone else moved first.
    with suppress(Refused):
        if not game.mover.bot:
            await in_database(play.time_out, code=room.code, version=room.version)
            return
        move = await asyncio.to_thread(_think, game.mover.bot, game.state)
        if move.keep:
            places = _places(game.state.turn.dice, move.keep)
            hub.tell(DicePicked(room.pk, room.version, places))
            await asyncio.sleep(PICK_SHOWN)
        await in_database(play.make_bot_move, code=room.code, version=room.version, move=move)


def _think(strength: str, state: State) -> Move:
    """A bot is given the state alone, so it cannot see the seed."""
    return bot_move(strength, state, odds.library().table(state.rules), random.Random())


def _places(dice: Faces, keep: Faces) -> list[int]:
    wanted = Counter(keep)
    return [place for place, face in enumerate(dice) if dice[:place].count(face) < wanted[face]]
