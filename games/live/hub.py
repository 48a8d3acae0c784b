"""Where events come in, from this process's services and from other processes."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import Context

from channels.layers import get_channel_layer

from games.live.pushes import push
from games.live.relay import Relay
from games.live.tasks import spawn
from games.signals import Event, TableChanged, happened
from games.web.limits import Count, counted


class Hub:
    loop: asyncio.AbstractEventLoop | None = None
    relay: Relay | None = None

    def __init__(self) -> None:
        self._noting: dict[object, set[int]] = {}

    def start(self) -> None:
        self.loop = asyncio.get_running_loop()
        happened.connect(self._hear)
        if layer := get_channel_layer():
            self.relay = Relay(layer)
            counted.connect(self._share)
            spawn(self._listen(self.relay))

    def tell(self, event: Event) -> None:
        """On the sockets' loop."""
        self._push(event)
        if self.relay:
            spawn(self.relay.send(event))

    @contextmanager
    def noting_changes(self) -> Iterator[set[int]]:
        """The rooms that change meanwhile, for a socket that cannot yet be told."""
        self._noting[key := object()] = set()
        try:
            yield self._noting[key]
        finally:
            del self._noting[key]

    def _push(self, event: Event) -> None:
        if isinstance(event, TableChanged):
            for changed in self._noting.values():
                changed.add(event.room_id)
        spawn(push(event))

    def _hear(self, event: Event, **_signal: object) -> None:
        """In whichever thread has just committed."""
        assert self.loop
        self.loop.call_soon_threadsafe(self.tell, event, context=Context())

    def _share(self, count: Count, **_signal: object) -> None:
        """In whichever thread has just counted."""
        assert self.loop and self.relay
        self.loop.call_soon_threadsafe(spawn, self.relay.send(count), context=Context())

    async def _listen(self, relay: Relay) -> None:
        async for event in relay.events():
            if isinstance(event, Count):
                event.add()
            else:
                self._push(event)


hub = Hub()
