"""Solves in the background, in lanes by their length, so that a short one passes a long one."""

import logging
import threading
import time
from bisect import bisect
from collections.abc import Callable, Container

from games.rules.ruleset import Ruleset
from games.strategy.plan import rough_effort
from games.strategy.worker import Worker, WorkerFailed

logger = logging.getLogger(__name__)

LANES = (3, 8)  # where each but the last ends, in solves of Classic
SECONDS_BEFORE_RETRY = 300


def lane_of(rules: Ruleset) -> int:
    return bisect(LANES, rough_effort(rules) / rough_effort(Ruleset()))


class Lanes:
    """Each lane runs one worker at a time, in order of arrival."""

    def __init__(self, worker_for: Callable[[Ruleset], Worker[None]], most_in_a_lane: int) -> None:
        self._worker_for = worker_for
        self._most = most_in_a_lane
        self._lock = threading.Lock()
        # The first of each lane is being solved.
        self._lanes: list[dict[Ruleset, Worker[None]]] = [{} for _ in range(len(LANES) + 1)]
        self._failed: dict[Ruleset, float] = {}  # when each may be tried again

    def add(self, rules: Ruleset) -> bool:
        """False if its lane is full, or it has just failed."""
        lane = self._lanes[lane_of(rules)]
        with self._lock:
            if rules in lane:
                return True
            now = time.monotonic()
            self._failed = {failed: retry for failed, retry in self._failed.items() if retry > now}
            if len(lane) >= self._most or rules in self._failed:
                return False
            lane[rules] = self._worker_for(rules)
            if len(lane) == 1:
                threading.Thread(target=self._work_through, args=[lane], daemon=True).start()
            return True

    def queued(self) -> set[Ruleset]:
        with self._lock:
            return {rules for lane in self._lanes for rules in lane}

    def stop(self, unwanted: Container[Ruleset]) -> None:
        with self._lock:
            for lane in self._lanes:
                for place, rules in enumerate(list(lane)):
                    if rules in unwanted:
                        # The first stays until its thread has seen it end.
                        (lane.pop(rules) if place else lane[rules]).stop()

    def _work_through(self, lane: dict[Ruleset, Worker[None]]) -> None:
        while True:
            with self._lock:
                rules, worker = next(iter(lane.items()))
            try:
                worker.run()
            except (WorkerFailed, OSError):
                if not worker.stopped:
                    logger.exception("No table could be solved for %s.", rules)
                    with self._lock:
                        self._failed[rules] = time.monotonic() + SECONDS_BEFORE_RETRY
            with self._lock:
                del lane[rules]
                if not lane:
                    return
