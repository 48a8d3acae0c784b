"""A backup: an SQLite database with one more table, which carries the secret key.

So it can be restored by a command, or by copying it over the site's database.
"""

import errno
import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.db.backends.base.base import BaseDatabaseWrapper as Database

from games.backups import folders, keys
from games.backups.databases import has_table, live_file, opened, run
from tenk_site import environment

TABLE = "tenk_backup"
SPARE_BYTES = 20_000_000  # A copy that filled the disk would stop every game.


@dataclass(frozen=True)
class Carried:
    """What a backup takes along from the data folder. Either may be empty."""

    key: str = ""
    second_place: str = ""


def carried_by(database: Database) -> Carried:
    if not has_table(database, TABLE):
        return Carried()
    return Carried(*run(database, f"SELECT secret_key, second_place FROM {TABLE}")[0])


def write(target: Path) -> Carried:
    """Back the site's database up while people play."""
    with drafted(target) as draft:
        return snapshot(draft)


def snapshot(draft: Path) -> Carried:
    """Fill an empty file with the site's database and its key."""
    with opened(live_file(), "rw") as live:
        copy_database(live, draft)
    with opened(draft, "rw") as copy:
        # A backup that was copied into place keeps its own key until `serve` has taken it.
        if not has_table(copy, TABLE):
            is_ours = not environment.given_key() and keys.fits(copy, settings.SECRET_KEY)
            key, second = settings.SECRET_KEY if is_ours else "", folders.second_place() or ""
            run(copy, f"CREATE TABLE {TABLE} (secret_key TEXT, second_place TEXT)")
            run(copy, f"INSERT INTO {TABLE} VALUES (%s, %s)", key, str(second))
        return carried_by(copy)


def copy_database(source: Database, draft: Path) -> None:
    """Copy one moment's rows. It locks no writer out, and leaves behind what was deleted."""
    [(pages,)], [(page_size,)] = run(source, "PRAGMA page_count"), run(source, "PRAGMA page_size")
    _require_room(draft.parent, pages * page_size)
    run(source, "VACUUM INTO %s", str(draft.absolute()))


def copy_file(source: Path, target: Path) -> None:
    _require_room(target.parent, source.stat().st_size)
    with drafted(target) as draft:
        shutil.copyfile(source, draft)


def take_key() -> None:
    """If the site's database is a backup that has just been put in place, unpack its key."""
    if not live_file().exists():
        return
    with opened(live_file(), "rw") as live:
        if has_table(live, TABLE):
            if key := carried_by(live).key:
                keys.install(key)
            run(live, f"DROP TABLE {TABLE}")


@contextmanager
def drafted(target: Path) -> Iterator[Path]:
    """Yield a private, empty file, which takes the target's name once it is whole on the disk.

    The block may delete the file instead, and then nothing is written.
    """
    # Not `tempfile`: on Windows it tries for hours in a folder that it may not write to.
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.part")
    draft.touch(mode=0o600, exist_ok=False)
    try:
        yield draft
        if draft.exists():
            with draft.open("r+b") as written:
                os.fsync(written)
            draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _require_room(folder: Path, size: int) -> None:
    needed, free = size + SPARE_BYTES, shutil.disk_usage(folder).free
    if free < needed:
        words = f"{needed / 1e6:,.0f} MB must be free on its disk, and {free / 1e6:,.0f} MB are"
        raise OSError(errno.ENOSPC, words)
