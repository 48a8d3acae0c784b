"""Passing events among several processes, over the channel layer. One process has no layer."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator
from dataclasses import fields
from typing import Any, get_args

from channels.layers import BaseChannelLayer
from redis import RedisError

from games.signals import Event
from games.web.limits import Count

GROUP = "events"
PATIENCE = 5  # seconds, lest events pile up behind a Redis that hangs

_KINDS = {kind.__name__: kind for kind in get_args(Event | Count)}

logger = logging.getLogger(__name__)


class Relay:
    def __init__(self, layer: BaseChannelLayer) -> None:
        self._layer = layer
        self._name = secrets.token_hex(8)
        self.failing = False  # whether the last event was lost

    async def send(self, event: Event | Count) -> None:
        values = {one.name: getattr(event, one.name) for one in fields(event) if one.compare}
        message = {"type": type(event).__name__, "from": self._name, "values": values}
        try:
            async with asyncio.timeout(PATIENCE):
                await self._layer.group_send(GROUP, message)
        except (RedisError, OSError) as error:
            # The change is already saved, and each pacer brings its lagging sockets up to date.
            if not self.failing:
                logger.warning("Pushes are being lost: %r", error)
            self.failing = True
        else:
            self.failing = False

    async def events(self) -> AsyncIterator[Event | Count]:
        """Yield the events that the other processes send."""
        channel = await self._subscribe()
        while True:
            message: dict[str, Any] = await self._layer.receive(channel)
            if message["from"] != self._name:
                yield _KINDS[message["type"]](**message["values"])

    async def _subscribe(self) -> str:
        """Join the group, trying until Redis answers. The layer rejoins after an outage."""
        while True:
            try:
                channel: str = await self._layer.new_channel()
                await self._layer.group_add(GROUP, channel)
            except RedisError:
                await asyncio.sleep(1)
            else:
                return channel
