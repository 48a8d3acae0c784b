"""Sending events to sockets, from any thread, without waiting for them."""

import asyncio
import logging
from typing import Any

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.conf import settings

Event = dict[str, Any]

PATIENCE = 5  # seconds, lest pushes pile up behind a Redis that hangs

failing = False  # whether the last push was lost

logger = logging.getLogger(__name__)
_loop: asyncio.AbstractEventLoop | None = None
_sending: set[asyncio.Task[None]] = set()


def room_group(room_id: int) -> str:
    return f"room.{room_id}"


def person_group(person_id: int) -> str:
    return f"person.{person_id}"


def to_room(room_id: int, event: Event) -> None:
    _send(room_group(room_id), event)


def rights_changed(person_id: int) -> None:
    """Close a person's sockets. Each page reconnects, as whoever it now is."""
    _send(person_group(person_id), {"type": "rights.changed"})


def use_running_loop() -> None:
    """A layer's queues and connections belong to the loop that serves the sockets."""
    global _loop
    _loop = asyncio.get_running_loop()


def _send(group: str, event: Event) -> None:
    if _loop and _loop.is_running():
        _loop.call_soon_threadsafe(_start, group, event)
    else:
        async_to_sync(_deliver)(group, event)


def _start(group: str, event: Event) -> None:
    task = asyncio.create_task(_deliver(group, event))
    _sending.add(task)
    task.add_done_callback(_sending.discard)


async def _deliver(group: str, event: Event) -> None:
    global failing
    layer = get_channel_layer()
    assert layer
    try:
        async with asyncio.timeout(PATIENCE if settings.REDIS_URL else None):
            await layer.group_send(group, event)
    except Exception as error:
        # The change is already saved, and the pacer brings lagging sockets up to date.
        if not failing:
            logger.warning("Pushes are being lost: %r", error)
        failing = True
    else:
        failing = False
