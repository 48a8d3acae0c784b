"""Where odds tables come from: the package for the presets, and a cache on disk for other rules."""

import os
import threading
import time
from bisect import bisect
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from cachetools import LRUCache
from filelock import FileLock

from games.rules.moves import Move
from games.rules.ruleset import PRESETS, Ruleset
from games.strategy import solver
from games.strategy.odds import OddsTable, fingerprint, load, save, solved_rules
from games.strategy.plan import rough_effort
from games.strategy.review import Review, review
from games.worker import JobQueue, Worker

SHIPPED = Path(__file__).parent / "tables"
MOST_BYTES = 50 * 1024**2
LANES = (3, 8)  # where each but the last ends, in times the effort of Classic
MOST_QUEUED = 8  # in each lane
MOST_LOADED = 16
SECONDS_A_REQUEST_HOLDS = 24 * 3600


def lane_of(rules: Ruleset) -> int:
    """Choose a queue by the length of the solve, so that a short one passes a long one."""
    return bisect(LANES, rough_effort(rules) / rough_effort(Ruleset()))


class Library:
    """The solved tables in one folder. Threads may share a library, and processes a folder."""

    def __init__(
        self, folder: Path, *, most_bytes: int = MOST_BYTES, most_queued: int = MOST_QUEUED
    ) -> None:
        self.folder = folder
        self._most_bytes = most_bytes
        self._lock = threading.Lock()
        self._loaded: LRUCache[Ruleset, OddsTable] = LRUCache(MOST_LOADED)
        solve = partial(_solve, folder, most_bytes)
        self._lanes = [JobQueue(solve, most=most_queued) for _ in range(len(LANES) + 1)]

    @property
    def solving(self) -> set[Ruleset]:
        """The rules that this library is solving or has queued."""
        return {rules for lane in self._lanes for rules in lane.queued()}

    def table(self, rules: Ruleset) -> OddsTable | None:
        """Return the table for these rules, if it has been solved. Never waits for a solve."""
        rules = solved_rules(rules)
        with self._lock:
            if table := self._loaded.get(rules) or self._read(rules):
                self._loaded[rules] = table
            return table

    def request(self, rules: Ruleset) -> bool:
        """Have the table solved in the background. False if it is neither here nor on its way."""
        if self.table(rules):
            return True
        rules = solved_rules(rules)
        if not self._lanes[lane_of(rules)].add(rules):
            return False
        with suppress(OSError):  # The solve fails too, and says why.
            self.folder.mkdir(parents=True, exist_ok=True)
            self._note(rules).touch()
        return True

    def tend(self, awaited: Callable[[], Iterable[Ruleset]]) -> None:
        """Stop the solves that nobody awaits, and resume those that a restart cut short."""
        # Read first, so that a request made meanwhile is left alone.
        queued, notes = self.solving, set(self.folder.glob("*.asked"))
        if not queued and not notes:
            return
        wanted = {rules for rules in map(solved_rules, awaited()) if self._is_asked_for(rules)}
        for lane in self._lanes:
            lane.stop(queued - wanted)
        for note in notes - {self._note(rules) for rules in wanted}:
            note.unlink(missing_ok=True)
        for rules in wanted:
            self._lanes[lane_of(rules)].add(rules)

    def solve(self, rules: Ruleset, progress: solver.Progress = iter) -> OddsTable:
        """Return the table, solving it in this process if need be, once its lane is free."""
        if table := self.table(rules):
            return table
        self.folder.mkdir(parents=True, exist_ok=True)
        with FileLock(self.folder / f"solving-{lane_of(rules)}.lock"):
            if not (table := self.table(rules)):
                self._store(solver.solve(rules, progress))
                table = self.table(rules)
        assert table
        return table

    def review(
        self, rules: Ruleset, players: int, moves: Sequence[Move], starts: Sequence[int] = ()
    ) -> Review:
        """Review a game in a worker, which solves its table if need be, and wait for it."""
        game = rules, players, list(moves), starts
        return Worker().run_once(partial(_review, self.folder, self._most_bytes, *game))

    def _cached(self, rules: Ruleset) -> Path:
        return self.folder / f"{fingerprint(rules)}.npz"

    def _note(self, rules: Ruleset) -> Path:
        """Name the empty file that records a request, so that it outlasts a restart."""
        return self._cached(rules).with_suffix(".asked")

    def _is_asked_for(self, rules: Ruleset) -> bool:
        try:
            age = time.time() - self._note(rules).stat().st_mtime
        except OSError:
            return False
        return age < SECONDS_A_REQUEST_HOLDS and not self.table(rules)

    def _store(self, table: OddsTable) -> None:
        with FileLock(self.folder / "saving.lock"):
            save(table, self._cached(table.rules))
            self._trim(keep=self._cached(table.rules))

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


def _solve(folder: Path, most_bytes: int, rules: Ruleset) -> None:
    Library(folder, most_bytes=most_bytes).solve(rules)


def _review(
    folder: Path,
    most_bytes: int,
    rules: Ruleset,
    players: int,
    moves: list[Move],
    starts: Sequence[int],
) -> Review:
    return review(
        rules, players, moves, Library(folder, most_bytes=most_bytes).solve(rules), starts
    )
