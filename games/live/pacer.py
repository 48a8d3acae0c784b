"""The loop that runs in every process: bots, timers, presence, and events that were lost.

Everything that it acts on is in the database, so it survives a restart, and a due move is
claimed by one process among many.
"""

import asyncio
import logging
import time
from collections.abc import Iterable
from datetime import datetime, timedelta
from itertools import cycle

from games import clock
from games.access.presence import rooms_left_between
from games.book.imports import sweeping
from games.history.solves import tender
from games.live.admission import outdated
from games.live.audience import audience
from games.live.database import in_database
from games.live.due_moves import make_due_move
from games.live.hub import hub
from games.live.presence import is_due, push_presence
from games.live.pushes import push_table
from games.live.tasks import spawn
from games.people.services import departures
from games.rooms.services import visits
from games.table.selectors import rooms_due, versions_of
from games.table.services import lapses
from games.table.timer import downtime
from games.table.timer import services as timer
from games.web.refusals import NotSaved, Refused

TICK = 0.25  # seconds
PULSE_EVERY = timedelta(seconds=1)
RENEW_EVERY = timedelta(seconds=10)
LOOK_EVERY = timedelta(seconds=2)  # for what a lost event has left undone
MOST_ENDED = 5000  # visits in one query
MOST_CHECKED = 40  # sockets' rights in one call, which a move may have to wait for
LOOKS = 5  # in which each socket's rights are checked once

logger = logging.getLogger(__name__)


class Pacer:
    def __init__(self) -> None:
        self.started = self.swept = self.renewed = self.looked = self.pulsed = clock.now()
        self.ticked = 0.0
        self.shares = cycle(range(LOOKS))
        self.versions: dict[int, int] = {}

    async def run(self) -> None:
        while True:
            try:
                await self.tick()
                await asyncio.sleep(TICK)
            except Refused:
                await asyncio.sleep(1)  # the database is away, which is already logged
            except Exception:
                logger.exception("The pacer failed, and goes on.")
                await asyncio.sleep(1)

    async def tick(self) -> None:
        # The machine's own time, since the question is whether this process was running.
        if time.time() - self.ticked > downtime.DOWN_AFTER.total_seconds():
            await in_database(self._recover)
        now = clock.now()
        if now < self.swept - downtime.SKEW:
            await self._follow_clock_back()
        if hub.relay and abs(now - self.pulsed) >= PULSE_EVERY:
            await in_database(downtime.note_running)
            self.pulsed = now
        if abs(now - self.renewed) >= RENEW_EVERY:
            lapsed = await in_database(
                visits.renew, [one.viewer.visit for one in audience.everyone()]
            )
            self.renewed = now
            await _apply_presence(lapsed)
            await in_database(departures.resume)
            await in_database(sweeping.resume)
        await _welcome()
        if ended := audience.ended_visits[:MOST_ENDED]:
            await in_database(visits.disconnect, *ended)
            del audience.ended_visits[: len(ended)]
        left, due_rooms = await in_database(self._round)
        self.ticked = time.time()  # Only now, since a tick without a database is downtime too.
        # A call for each, so that a person's move never waits behind a whole round of bots.
        for room_id in due_rooms:
            if room := await in_database(timer.claim, room_id):
                spawn(make_due_move(room))
        if left:
            # Every process hears of every departure, and most have no reason to care.
            watched = set(audience.rooms)
            await _apply_presence(room for room, due in left.items() if due or room in watched)
        for gathering in [one for one in audience.rooms.values() if is_due(one, now)]:
            await in_database(visits.note_long_absence, gathering.room_id)
            await push_presence(gathering)
        if abs(now - self.looked) >= LOOK_EVERY:
            self.looked = now
            tender.wake()
            await self._check_rights()
            await self._heal()
        elif hub.relay and hub.relay.failing:
            await self._heal()

    def _recover(self) -> None:
        """After a start, a laptop's sleep or an outage of the database."""
        if downtime.clock_was_ahead():
            downtime.follow_clock_back(lease=visits.LEASE)
        if not self.ticked and not hub.relay:
            visits.disconnect_those_before(self.started)
        if not (hub.relay and downtime.is_running_elsewhere()):
            downtime.restart_timers()
        lapses.forgive_downtime()

    async def _follow_clock_back(self) -> None:
        await in_database(downtime.follow_clock_back, lease=visits.LEASE)
        self.swept = clock.now()
        await in_database(visits.renew, [one.viewer.visit for one in audience.everyone()])
        for gathering in list(audience.rooms.values()):
            await push_presence(gathering)

    def _round(self) -> tuple[dict[int, datetime | None], list[int]]:
        now = clock.now()
        left, due = dict(rooms_left_between(self.swept, now)), rooms_due(now)
        self.swept = max(now, self.swept)  # or a clock set back during this tick would go unseen
        return left, due

    async def _check_rights(self) -> None:
        """Close sockets that missed a change in their rights, a share at each look."""
        share = next(self.shares)
        due = [one for one in audience.everyone() if one.viewer.visit % LOOKS == share]
        for start in range(0, len(due), MOST_CHECKED):
            some = due[start : start + MOST_CHECKED]
            lost = await in_database(outdated, [listener.viewer for listener in some])
            for listener in some:
                if listener.viewer in lost:
                    await listener.lose_rights()

    async def _heal(self) -> None:
        """Catch up any socket still behind the version that its room had at the last look."""
        for room_id, version in self.versions.items():
            gathering = audience.rooms.get(room_id)
            if gathering and any(one.version < version for one in gathering.listeners):
                await push_table(gathering)
        watched = set(audience.rooms)
        self.versions = await in_database(versions_of, watched) if watched else {}


async def _welcome() -> None:
    for room_id in list(audience.arrivals):
        audience.arrivals.remove(room_id)
        try:
            await in_database(visits.apply_presence, room_id)
        except NotSaved:
            audience.arrivals.add(room_id)
            raise


async def _apply_presence(room_ids: Iterable[int]) -> None:
    """A call for each, so that moves get their turn even when a whole process has gone."""
    for room_id in room_ids:
        await in_database(visits.apply_presence, room_id)
