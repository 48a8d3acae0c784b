"""Waking the sender of notices and the reviewer, which have threads of their own."""

import asyncio
from contextlib import suppress

from games.history.services import wake_reviewer
from games.live.database import in_database
from games.notices import sender
from games.notices.selectors import anything_due
from games.signals import game_finished
from games.web.refusals import NotSaved

NOTICES_EVERY = 0.5  # seconds
REVIEWS_EVERY = 60  # for newly solved rules, and whatever another process left undone


async def run_sender() -> None:
    while True:
        await asyncio.sleep(NOTICES_EVERY)
        with suppress(NotSaved):
            if await in_database(anything_due):
                sender.wake()


async def run_reviewer() -> None:
    game_finished.connect(lambda **_signal: wake_reviewer(), weak=False)
    while True:
        wake_reviewer()
        await asyncio.sleep(REVIEWS_EVERY)
