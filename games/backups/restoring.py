"""Putting a backup in the place of the site's database."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError

from games import clock
from games.backups import automatic, databases, files, folders, keys
from games.backups.databases import live_file, opened, run
from tenk_site import environment


@dataclass(frozen=True)
class Restored:
    kept: Path | None  # what it replaced
    key_fits: bool


def restore(file: Path) -> Restored:
    """Check the file, and swap it in by one rename. The caller keeps the site from starting."""
    with files.drafted(live_file()) as draft:
        carried = _copy_checked(file, draft)
        kept = _keep_live()
    files.take_key()
    # On another computer the same path may be any folder, unless the backup has come from it.
    if carried.second_place and Path(carried.second_place) == file.absolute().parent:
        folders.set_second_place(Path(carried.second_place))
    with opened(live_file(), "rw") as live:
        # An old backup has no key, and its host was told to bring that along.
        beside = file.with_name(environment.KEY_FILE)
        if not keys.fits(live, settings.SECRET_KEY) and beside.is_file():
            key = environment.key_in(beside)
            if key and keys.fits(live, key):
                keys.install(key)
        return Restored(kept, keys.fits(live, settings.SECRET_KEY))


def _copy_checked(file: Path, draft: Path) -> files.Carried:
    try:
        with opened(file) as backup:
            [(verdict,), *_] = run(backup, "PRAGMA integrity_check(1)")
            if verdict != "ok":
                raise DatabaseError("it is damaged")
            if not all(databases.has_table(backup, f"games_{one}") for one in ("room", "move")):
                raise DatabaseError("it holds none of Ten Thousand's tables")
            databases.refuse_if_newer(backup, file)
            files.copy_database(backup, draft)
            return files.carried_by(backup)
    except DatabaseError as error:
        raise ImproperlyConfigured(
            f"{file} cannot be restored: {error}. Nothing was changed.\n"
            "Choose a whole file that `backup` or `serve` wrote, such as an earlier one."
        ) from None


def _keep_live() -> Path | None:
    """Keep the site's database, and leave no log beside it that would spoil the next one."""
    live = live_file()
    if live.exists() and _fold_log_in(live):
        with opened(live, "rw") as database:
            if not databases.has_people(database):
                return None
        return automatic.back_up("before-restore").file
    return _move_aside(sorted(live.parent.glob(f"{live.name}*")))


def _fold_log_in(live: Path) -> bool:
    """Return False if the database is damaged. SQLite refuses this while another has it open."""
    try:
        with closing(sqlite3.connect(live, timeout=1)) as database:
            if database.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return False
            database.execute("PRAGMA journal_mode=DELETE")
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorname.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
            return False
        if error.sqlite_errorname.startswith("SQLITE_BUSY"):
            raise ImproperlyConfigured(
                f"Another program has {live} open, so nothing was changed.\nStop it first."
            ) from None
        raise
    return True


def _move_aside(remains: list[Path]) -> Path | None:
    """Keep a damaged database as it is, with its key: an expert may still get much out of it."""
    if not remains:
        return None
    folder = Path(settings.DATA_DIR) / f"damaged-{clock.now():%Y-%m-%d-%H%M%S}"
    folder.mkdir(mode=0o700)
    if (key := settings.DATA_DIR / environment.KEY_FILE).exists():
        shutil.copy(key, folder)
    for file in remains:
        file.replace(folder / file.name)
    return folder
