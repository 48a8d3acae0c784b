"""The channel layer of a single process: a queue for each socket, and nothing to scan.

Channels' own in-memory layer walks every channel on each message, and forgets a group's members
after a day.
"""

import asyncio
from collections import deque
from itertools import count
from typing import Any

from channels.layers import BaseChannelLayer

from games.broadcast import Event


class _Mailbox:
    """Lighter than `asyncio.Queue`, of which thousands would sit idle."""

    __slots__ = ("events", "waiter")

    def __init__(self, capacity: int) -> None:
        # When full it drops the oldest: each table replaces those before it.
        self.events: deque[Event] = deque(maxlen=capacity)
        self.waiter: asyncio.Future[None] | None = None


class LocalLayer(BaseChannelLayer):
    extensions = ["groups"]

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._mailboxes: dict[str, _Mailbox] = {}
        self._groups: dict[str, set[str]] = {}
        self._numbers = count()

    async def new_channel(self) -> str:
        channel = f"local.{next(self._numbers)}"
        self._mailboxes[channel] = _Mailbox(self.capacity)
        return channel

    async def send(self, channel: str, message: Event) -> None:
        if mailbox := self._mailboxes.get(channel):
            mailbox.events.append(message)
            if mailbox.waiter and not mailbox.waiter.done():
                mailbox.waiter.set_result(None)

    async def receive(self, channel: str) -> Event:
        mailbox = self._mailboxes[channel]
        try:
            while not mailbox.events:
                mailbox.waiter = asyncio.get_running_loop().create_future()
                await mailbox.waiter
        except asyncio.CancelledError:
            del self._mailboxes[channel]  # its reader has gone for good
            raise
        return mailbox.events.popleft()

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
