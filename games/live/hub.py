"""Where events come in, from this process's services and from other processes."""

import asyncio
from contextvars import Context

from channels.layers import get_channel_layer

from games.live.pushes import push
from games.live.relay import Relay
from games.live.tasks import spawn
from games.signals import Event, happened
from games.web.limits import Count, counted


class Hub:
    loop: asyncio.AbstractEventLoop | None = None
    relay: Relay | None = None

    def start(self) -> None:
        self.loop = asyncio.get_running_loop()
        happened.connect(self._hear)
        if layer := get_channel_layer():
            self.relay = Relay(layer)
            counted.connect(self._share)
            spawn(self._listen(self.relay))

    def tell(self, event: Event) -> None:
        """Push an event to this process's sockets, and relay it. Call it on the sockets' loop."""
        spawn(push(event))
        if self.relay:
            spawn(self.relay.send(event))

    def _hear(self, event: Event, **_signal: object) -> None:
        """Pass an event from the thread that committed it to the sockets' loop."""
        assert self.loop
        self.loop.call_soon_threadsafe(self.tell, event, context=Context())

    def _share(self, count: Count, **_signal: object) -> None:
        """Relay a rate limit's count, from whichever thread has made it."""
        assert self.loop and self.relay
        self.loop.call_soon_threadsafe(spawn, self.relay.send(count), context=Context())

    async def _listen(self, relay: Relay) -> None:
        async for event in relay.events():
            if isinstance(event, Count):
                event.add()
            else:
                spawn(push(event))


hub = Hub()
