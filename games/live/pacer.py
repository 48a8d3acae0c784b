"""The loop that runs in every process: bots, timers, presence, and events that were lost.

Everything that it acts on is in the database, so it survives a restart, and a due move is
claimed by one process among many.
"""

import asyncio
import logging
import random
from collections import Counter
from collections.abc import Awaitable, Callable, Coroutine, Iterable
from contextlib import suppress
from contextvars import Context
from datetime import datetime, timedelta
from itertools import cycle
from typing import Any

from games import clock
from games.common import broadcast, odds
from games.common.presence import rooms_left_between
from games.common.refusals import Refused
from games.live.admission import outdated
from games.live.consumer import current_table, sockets
from games.live.database import in_database
from games.models import Room
from games.rooms.services import visits
from games.rules.moves import Move
from games.rules.scoring import Faces
from games.rules.state import State
from games.strategy.bots import bot_move
from games.table.presenters.push import pick_event
from games.table.selectors import rooms_due, versions_of
from games.table.services import play, timer

App = Callable[[Any, Any, Any], Awaitable[None]]

TICK = 0.25  # seconds
PICK_SHOWN = 0.9  # seconds between a bot's pick and its move
RENEW_EVERY = timedelta(seconds=10)
LOOK_EVERY = timedelta(seconds=2)  # for what a lost event has left undone
LOOKS = 5  # in which each socket's rights are checked once

logger = logging.getLogger(__name__)


def with_pacer(app: App) -> App:
    """Daphne has no start-up event, so the first connection starts the pacer."""
    pacer = Pacer()

    async def paced(scope: Any, receive: Any, send: Any) -> None:
        if not pacer.tasks:
            broadcast.use_running_loop()
            pacer.spawn(pacer.run())
        await app(scope, receive, send)

    return paced


class Pacer:
    def __init__(self) -> None:
        self.tasks: set[asyncio.Task[None]] = set()
        self.swept = self.renewed = self.looked = clock.now()
        self.shares = cycle(range(LOOKS))
        self.versions: dict[int, int] = {}

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        # A context of its own, so that it inherits no request's thread or language.
        task = asyncio.create_task(work, context=Context())
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)

    async def run(self) -> None:
        while True:
            try:
                await self.tick()
                await asyncio.sleep(TICK)
            except Refused:
                await asyncio.sleep(1)  # the database is away, which is already logged
            except Exception:
                logger.exception("The pacer failed, and goes on.")
                await asyncio.sleep(1)

    async def tick(self) -> None:
        now = clock.now()
        if abs(now - self.renewed) >= RENEW_EVERY:
            lapsed = await in_database(visits.renew, list(sockets))
            self.renewed = now
            await _apply_presence(lapsed)
        left, claimed = await in_database(self._round)
        for room in claimed:
            self.spawn(_act(room))
        if left:
            # Every process hears of every departure, and most have no reason to care.
            watched = _watched()
            await _apply_presence(room for room, due in left.items() if due or room in watched)
        if abs(now - self.looked) >= LOOK_EVERY:
            self.looked = now
            await self._check_rights()
            await self._heal()
        elif broadcast.failing:
            await self._heal()

    def _round(self) -> tuple[dict[int, datetime | None], list[Room]]:
        now = clock.now()
        left = rooms_left_between(self.swept, now)
        claimed = [room for room_id in rooms_due() if (room := timer.claim(room_id))]
        self.swept = now
        return left, claimed

    async def _check_rights(self) -> None:
        """Close sockets that missed the news of a change in their rights, a share at each look."""
        share = next(self.shares)
        if viewers := [each.viewer for visit, each in sockets.items() if visit % LOOKS == share]:
            for viewer in await in_database(outdated, viewers):
                if socket := sockets.get(viewer.visit):
                    await socket.rights_changed({})

    async def _heal(self) -> None:
        """Catch up any socket still behind the version that its room had at the last look."""
        tables: dict[int, broadcast.Event | None] = {}
        for socket in list(sockets.values()):
            room_id = socket.viewer.room_id
            if 0 < socket.version < self.versions.get(room_id, 0):
                if room_id not in tables:
                    tables[room_id] = await in_database(current_table, room_id)
                if event := tables[room_id]:
                    await socket.table_changed(event)
        watched = _watched()
        self.versions = await in_database(versions_of, watched) if watched else {}


def _watched() -> set[int]:
    return {socket.viewer.room_id for socket in sockets.values()}


async def _apply_presence(room_ids: Iterable[int]) -> None:
    """A call for each, so that moves get their turn even when a whole process has gone."""
    for room_id in room_ids:
        await in_database(visits.apply_presence, room_id)


async def _act(room: Room) -> None:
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
            broadcast.to_room(room.pk, pick_event(room.version, places))
            await asyncio.sleep(PICK_SHOWN)
        await in_database(play.make_bot_move, code=room.code, version=room.version, move=move)


def _think(strength: str, state: State) -> Move:
    """A bot is given the state alone, so it cannot see the seed."""
    return bot_move(strength, state, odds.library().table(state.rules), random.Random())


def _places(dice: Faces, keep: Faces) -> list[int]:
    wanted = Counter(keep)
    return [place for place, face in enumerate(dice) if dice[:place].count(face) < wanted[face]]
