"""Waking the reviewer, which has a thread of its own, so that nobody has to ask for a review."""

import asyncio

from games.history.services import wake_reviewer
from games.signals import game_finished

LOOK_EVERY = 60  # seconds; for newly solved rules, and whatever another process left undone


async def run_reviewer() -> None:
    game_finished.connect(_hear)
    while True:
        wake_reviewer()
        await asyncio.sleep(LOOK_EVERY)


def _hear(**_signal: object) -> None:
    wake_reviewer()
