"""Work on the sockets' loop that nobody waits for."""

import asyncio
from collections.abc import Coroutine
from contextvars import Context
from typing import Any

_running: set[asyncio.Task[None]] = set()


def spawn(work: Coroutine[Any, Any, None]) -> None:
    # A context of its own, so that it inherits no request's thread or language.
    task = asyncio.create_task(work, context=Context())
    _running.add(task)
    task.add_done_callback(_running.discard)
