"""The floor's channel layer: a queue for each socket, and nothing to scan.

Channels' own in-memory layer walks every channel on each message, and forgets a group's members
after a day.
"""

import asyncio
from collections import deque
from itertools import count
from typing import Any

from channels.layers import BaseChannelLayer

Event = dict[str, Any]


class _Channel(str):
    """A name that carries its own queue, so that both go when their socket does."""

    __slots__ = ("events", "waiter")

    events: deque[Event]
    waiter: asyncio.Future[None] | None


class LocalLayer(BaseChannelLayer):
    extensions = ["groups"]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._groups: dict[str, set[str]] = {}
        self._numbers = count()

    async def new_channel(self) -> str:
        channel = _Channel(f"local.{next(self._numbers)}")
        # When full it drops the oldest: each table replaces those before it.
        channel.events, channel.waiter = deque(maxlen=self.capacity), None
        return channel

    async def send(self, channel: str, message: Event) -> None:
        assert isinstance(channel, _Channel)
        channel.events.append(message)
        if channel.waiter and not channel.waiter.done():
            channel.waiter.set_result(None)

    async def receive(self, channel: str) -> Event:
        assert isinstance(channel, _Channel)
        while not channel.events:
            channel.waiter = asyncio.get_running_loop().create_future()
            await channel.waiter
        return channel.events.popleft()

    async def group_add(self, group: str, channel: str) -> None:
        self._groups.setdefault(group, set()).add(channel)

    async def group_discard(self, group: str, channel: str) -> None:
        members = self._groups.get(group, set())
        members.discard(channel)
        if not members:
            self._groups.pop(group, None)

    async def group_send(self, group: str, message: Event) -> None:
        for channel in self._groups.get(group, ()):
            await self.send(channel, message)
