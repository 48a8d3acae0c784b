"""This process's open sockets, and whose they are."""

import json
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any, TypeVar

from games.access.roles import Who
from games.language.readers import Reader
from games.live.admission import Viewer

RIGHTS_CHANGED, LAGGING, TOO_FAST = 4000, 4001, 4002  # close codes

Drawn = TypeVar("Drawn")


@dataclass(frozen=True)
class DrawnTable:
    version: int
    turn_version: int
    movers: list[int]  # the people who may make its next move
    text: str


@dataclass(eq=False, slots=True)
class Listener:
    """An open socket that pushes go to. Daphne's `send` never waits, so none holds up the rest."""

    viewer: Viewer
    transmit: Callable[[Any], Awaitable[None]]
    version: int = 0  # of the last table sent
    moving_since: int | None = None  # the version since which that table has waited for them

    async def send(self, text: str) -> None:
        if self.version:  # A socket's first message is its table.
            await self.transmit({"type": "websocket.send", "text": text})

    async def show(self, table: DrawnTable) -> None:
        self.version = table.version
        self.moving_since = table.turn_version if self.viewer.who in table.movers else None
        await self.send(table.text)

    async def close(self, code: int) -> None:
        await self.transmit({"type": "websocket.close", "code": code})

    async def lose_rights(self) -> None:
        """Make the viewer nobody, and close. The client may go on sending until it agrees."""
        self.viewer.who, self.viewer.member, self.moving_since = None, False, None
        await self.close(RIGHTS_CHANGED)


@dataclass(eq=False, slots=True)
class Gathering:
    """A room's open sockets in this process, and when their presence is next to be sent."""

    room_id: int
    listeners: set[Listener] = field(default_factory=set)
    presence_wanted: bool = False  # It is about to be read.
    presence_at: datetime = datetime(2000, 1, 1, tzinfo=UTC)  # when it was last read
    recheck_at: datetime | None = None
    idle_at: datetime | None = None  # when the mover will be, unless they move
    moved_at: datetime | None = None
    anyone_idle: bool = False


class Audience:
    def __init__(self) -> None:
        self.rooms: dict[int, Gathering] = {}
        # The pacer deals with these together, since a crowd comes and goes at once.
        self.arrivals: set[int] = set()  # rooms
        self.ended_visits: list[int] = []

    def add(self, listener: Listener) -> None:
        room_id = listener.viewer.room_id
        self.rooms.setdefault(room_id, Gathering(room_id)).listeners.add(listener)

    def remove(self, listener: Listener) -> None:
        gathering = self.rooms[listener.viewer.room_id]
        gathering.listeners.remove(listener)
        if not gathering.listeners:
            del self.rooms[gathering.room_id]

    def everyone(self) -> list[Listener]:
        return [listener for room in self.rooms.values() for listener in room.listeners]


def drawn_for(
    listeners: Iterable[Listener], draw: Callable[[Who], Drawn], *, personal: bool = False
) -> list[tuple[Listener, Drawn]]:
    """Draw once for all who read alike or, if it is `personal`, once for each person."""
    alike: dict[tuple[Reader, Who], list[Listener]] = defaultdict(list)
    for listener in listeners:
        alike[listener.viewer.reader, listener.viewer.who if personal else None].append(listener)
    drawn = []
    for (reader, who), group in alike.items():
        with reader.reading():
            one = draw(who)
        drawn += [(listener, one) for listener in group]
    return drawn


def encode(**message: object) -> str:
    return json.dumps(message, ensure_ascii=False)


audience = Audience()
