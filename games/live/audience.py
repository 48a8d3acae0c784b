"""This process's open sockets, and whose they are."""

import json
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from games.live.admission import Viewer

RIGHTS_CHANGED, LAGGING, TOO_FAST = 4000, 4001, 4002  # close codes


@dataclass(frozen=True)
class DrawnTable:
    version: int
    mover: int | None  # the person that it waits for
    text: str


@dataclass(eq=False, slots=True)
class Listener:
    """One socket, as far as pushes go. Daphne's `send` never waits, so none holds up the rest."""

    viewer: Viewer
    transmit: Callable[[Any], Awaitable[None]]
    version: int = 0  # of the last table sent
    moving: bool = False  # whether that table waits for this viewer

    async def send(self, text: str) -> None:
        if self.version:  # A socket's first message is its table.
            await self.transmit({"type": "websocket.send", "text": text})

    async def show(self, table: DrawnTable) -> None:
        self.version = table.version
        self.moving = table.mover is not None and table.mover == self.viewer.who
        await self.send(table.text)

    async def close(self, code: int) -> None:
        await self.transmit({"type": "websocket.close", "code": code})

    async def lose_rights(self) -> None:
        """At once, since the socket may go on sending until its client agrees to close."""
        self.viewer.who, self.viewer.member, self.moving = None, False, False
        await self.close(RIGHTS_CHANGED)


class Audience:
    def __init__(self) -> None:
        self._rooms: dict[int, set[Listener]] = {}

    def add(self, listener: Listener) -> None:
        self._rooms.setdefault(listener.viewer.room_id, set()).add(listener)

    def remove(self, listener: Listener) -> None:
        room_id = listener.viewer.room_id
        self._rooms[room_id].remove(listener)
        if not self._rooms[room_id]:
            del self._rooms[room_id]

    def in_room(self, room_id: int) -> list[Listener]:
        return list(self._rooms.get(room_id, ()))

    def everyone(self) -> list[Listener]:
        return [listener for room in self._rooms.values() for listener in room]

    def room_ids(self) -> set[int]:
        return set(self._rooms)


def encode(**message: object) -> str:
    return json.dumps(message, ensure_ascii=False)


audience = Audience()
