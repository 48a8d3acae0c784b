"""Waking the sender of notices, which has threads of its own."""

import asyncio
from contextlib import suppress

from games.live.database import in_database
from games.notices import sender
from games.notices.selectors import anything_due
from games.web.refusals import NotSaved

LOOK_EVERY = 0.5  # seconds


async def run_sender() -> None:
    while True:
        await asyncio.sleep(LOOK_EVERY)
        with suppress(NotSaved):
            if await in_database(anything_due):
                sender.wake()
