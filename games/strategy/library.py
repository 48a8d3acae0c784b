"""Where odds tables come from: the package for the presets, and a cache on disk for other rules."""

import logging
import os
import threading
import time
from collections import OrderedDict
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from games.rules.moves import Move
from games.rules.ruleset import PRESETS, Ruleset
from games.strategy import solver
from games.strategy.odds import OddsTable, fingerprint, load, save, solved_rules
from games.strategy.review import Review, review
from games.strategy.worker import WorkerFailed, in_worker

logger = logging.getLogger(__name__)

SHIPPED = Path(__file__).parent / "tables"
MOST_BYTES = 50 * 1024**2
MOST_QUEUED = 8
MOST_LOADED = 16
SECONDS_BEFORE_RETRY = 300


class Library:
    """The solved tables in one folder. Threads may share a library, and processes a folder."""

    def __init__(
        self, folder: Path, *, most_bytes: int = MOST_BYTES, most_queued: int = MOST_QUEUED
    ) -> None:
        self.folder = folder
        self._most_bytes = most_bytes
        self._most_queued = most_queued
        self._lock = threading.Lock()
        self._loaded: OrderedDict[Ruleset, OddsTable] = OrderedDict()
        self._queue: list[Ruleset] = []  # the first is being solved
        self._failed: dict[Ruleset, float] = {}  # when each may be tried again

    def table(self, rules: Ruleset) -> OddsTable | None:
        """The table for these rules, if it has been solved. Never waits for a solve."""
        rules = solved_rules(rules)
        with self._lock:
            table = self._loaded.pop(rules, None) or self._read(rules)
            if table:
                self._loaded[rules] = table
                if len(self._loaded) > MOST_LOADED:
                    self._loaded.popitem(last=False)
            return table

    def request(self, rules: Ruleset) -> bool:
        """Have the table solved in the background. False if it is neither here nor on its way."""
        if self.table(rules):
            return True
        rules = solved_rules(rules)
        with self._lock:
            if rules in self._queue:
                return True
            now = time.monotonic()
            self._failed = {failed: retry for failed, retry in self._failed.items() if retry > now}
            if len(self._queue) >= self._most_queued or rules in self._failed:
                return False
            self._queue.append(rules)
            if len(self._queue) == 1:
                threading.Thread(target=self._work_through_queue, daemon=True).start()
            return True

    def solve(self, rules: Ruleset, progress: solver.Progress = iter) -> OddsTable:
        """The table, solved in this process if need be, after any solve that is under way."""
        if table := self.table(rules):
            return table
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / "solving.lock"):
            if not (table := self.table(rules)):
                save(solver.solve(rules, progress), self._cached(rules))
                self._trim(keep=self._cached(rules))
                table = self.table(rules)
        assert table
        return table

    def review(self, rules: Ruleset, players: int, moves: Sequence[Move]) -> Review:
        """Review a game in a worker, which solves its table if need be, and wait for it."""
        return in_worker(_review, self.folder, self._most_bytes, rules, players, list(moves))

    def _cached(self, rules: Ruleset) -> Path:
        return self.folder / f"{fingerprint(rules)}.npz"

    def _read(self, rules: Ruleset) -> OddsTable | None:
        for name, preset in PRESETS.items():
            if solved_rules(preset) == rules and (table := load(rules, SHIPPED / f"{name}.npz")):
                return table
        with suppress(OSError):
            os.utime(self._cached(rules))  # The cache drops what has gone longest unread.
        return load(rules, self._cached(rules))

    def _trim(self, keep: Path) -> None:
        for part in self.folder.glob("*.part"):  # left by a solver that was killed
            part.unlink()
        files = {path: path.stat() for path in self.folder.glob("*.npz")}
        size = sum(stat.st_size for stat in files.values())
        for path in sorted(files, key=lambda path: files[path].st_mtime):
            if size > self._most_bytes and path != keep:
                with suppress(OSError):  # Windows refuses while another process reads it.
                    path.unlink()
                    size -= files[path].st_size

    def _work_through_queue(self) -> None:
        while True:
            rules = self._queue[0]
            try:
                in_worker(_solve, self.folder, self._most_bytes, rules)
            except (WorkerFailed, OSError):
                logger.exception("No table could be solved into %s for %s.", self.folder, rules)
                with self._lock:
                    self._failed[rules] = time.monotonic() + SECONDS_BEFORE_RETRY
            with self._lock:
                self._queue.pop(0)
                if not self._queue:
                    return


def _solve(folder: Path, most_bytes: int, rules: Ruleset) -> None:
    Library(folder, most_bytes=most_bytes).solve(rules)


def _review(
    folder: Path, most_bytes: int, rules: Ruleset, players: int, moves: list[Move]
) -> Review:
    return review(rules, players, moves, Library(folder, most_bytes=most_bytes).solve(rules))
