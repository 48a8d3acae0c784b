"""The backups that nobody asks for: daily, as the site stops, and before its data is replaced."""

import filecmp
import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from pathlib import Path

from django.db.backends.base.base import BaseDatabaseWrapper as Database

from games import clock
from games.backups import files, folders
from games.backups.databases import FAILURES, cause, has_people, live_file, opened, run, site_code
from games.backups.folders import Backup, Occasion

EVERY = timedelta(days=1)
LOOK_EVERY = 60  # seconds

logger = logging.getLogger(__name__)


def back_up(occasion: Occasion = "") -> Backup:
    """Write a backup into the data folder. Return the last one instead if it is just the same."""
    with opened(live_file(), "rw") as live:
        backup = Backup(clock.now(), site_code(live), occasion, folders.first_place())
    backup.folder.mkdir(mode=0o700, exist_ok=True)
    last = folders.latest(backup.made, backup.folder, backup.site)
    with files.drafted(backup.file) as draft:
        files.snapshot(draft)
        if last and last.occasion == occasion and filecmp.cmp(last.file, draft, shallow=False):
            draft.unlink()
            return last
    return backup


class Keeper:
    """Keeps both places up to date. It logs a failure, and tries again at its next look."""

    def __init__(self, live: Database) -> None:
        self._live = live
        self._site = site_code(live)
        self._copied_at: object = None  # SQLite's count of others' commits, at the last backup
        self._failures: dict[Path, str] = {}

    def look(self, *, every: timedelta = EVERY) -> None:
        first, second = folders.first_place(), None
        with self._trying(first):
            second = folders.second_place()
            self._back_up_if_due(every)
            folders.thin_out(clock.now(), first, self._site)
        if second and (latest := self.latest_in(first)):
            with self._trying(second):
                if not (target := second / latest.file.name).exists():
                    files.copy_file(latest.file, target)
                folders.thin_out(clock.now(), second, self._site)

    def latest_in(self, folder: Path) -> Backup | None:
        return folders.latest(clock.now(), folder, self._site)

    def failure_in(self, folder: Path) -> str | None:
        return self._failures.get(folder)

    def _back_up_if_due(self, every: timedelta) -> None:
        latest = self.latest_in(folders.first_place())
        if latest and not latest.occasion and clock.now() - latest.made < every:
            return
        commits = run(self._live, "PRAGMA data_version")
        # A site that nobody has used needs none. One that everybody has left does, or its
        # latest backup would hold them for ever.
        if (commits != self._copied_at or not latest) and (latest or has_people(self._live)):
            back_up()
            self._copied_at = commits

    @contextmanager
    def _trying(self, folder: Path) -> Iterator[None]:
        try:
            yield
        except FAILURES as error:
            if folder not in self._failures:
                logger.error("No backup could be made in %s: %s.", folder, cause(error))
            self._failures[folder] = cause(error)
        else:
            self._failures.pop(folder, None)


@contextmanager
def keeping() -> Iterator[Keeper]:
    """Back up now if that is due, then daily in a thread of its own, and when the block ends."""
    with opened(live_file(), "rw") as live:
        live.inc_thread_sharing()  # The two threads take turns.
        keeper, stopped = Keeper(live), threading.Event()

        def keep_looking() -> None:
            while not stopped.wait(LOOK_EVERY):
                keeper.look()

        keeper.look()
        thread = threading.Thread(target=keep_looking, name="backups", daemon=True)
        thread.start()
        try:
            yield keeper
        finally:
            stopped.set()
            thread.join()
            # Else an evening's games would wait for their backup until the next game night.
            keeper.look(every=timedelta(0))
