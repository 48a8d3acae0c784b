"""Where events come in, from this process's services and from other processes."""

import asyncio
from contextvars import Context

from channels.layers import get_channel_layer

from games.common.events import Event, happened
from games.live.pushes import push
from games.live.relay import Relay
from games.live.tasks import spawn


class Hub:
    loop: asyncio.AbstractEventLoop | None = None
    relay: Relay | None = None

    def start(self) -> None:
        self.loop = asyncio.get_running_loop()
        happened.connect(self._hear)
        if layer := get_channel_layer():
            self.relay = Relay(layer)
            spawn(self._listen(self.relay))

    def tell(self, event: Event) -> None:
        """On the sockets' loop."""
        spawn(push(event))
        if self.relay:
            spawn(self.relay.send(event))

    def _hear(self, event: Event, **_signal: object) -> None:
        """In whichever thread has just committed."""
        assert self.loop
        self.loop.call_soon_threadsafe(self.tell, event, context=Context())

    async def _listen(self, relay: Relay) -> None:
        async for event in relay.events():
            spawn(push(event))


hub = Hub()
