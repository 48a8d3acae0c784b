"""Copy the SQLite database while people play."""

import os
import sqlite3
import tempfile
from argparse import ArgumentParser
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError
from django.db import connection

from games.management import database
from games.management.base import PlainCommand


class Command(PlainCommand):
    help = "Write a consistent copy of the SQLite database. The site may keep running."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            default=".",
            metavar="FILE",
            help="a new file, or a folder/ for a dated one; default: the current folder",
        )

    def handle(self, *args: Any, file: str, **options: Any) -> None:
        if connection.vendor != "sqlite":
            raise CommandError(
                "This command copies SQLite, and DATABASE_URL names PostgreSQL.\n"
                'Use its own tool: pg_dump --format=custom --file=tenk.dump "$DATABASE_URL"'
            )
        database.require()
        live = Path(connection.settings_dict["NAME"])
        target = Path(file)
        try:
            # A Path forgets the slash that says "folder".
            if target.is_dir() or str(file).endswith(("/", os.sep)):
                target.mkdir(mode=0o700, parents=True, exist_ok=True)
                target /= f"tenk-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"
            if target.exists():
                raise CommandError(f"{target} exists already. Choose another name, or remove it.")
            _copy(live, target)
        except (OSError, sqlite3.Error) as error:
            reason = error.strerror if isinstance(error, OSError) else error
            raise CommandError(f"No backup was written to {target}: {reason}.") from None
        self.stdout.write(
            f"Backed up to {target}\n"
            f"To restore it: stop the site, delete {live} with any -wal and -shm files "
            "beside it, and copy the backup to that name."
        )


def _copy(source: Path, file: Path) -> None:
    """The copy takes its name only once it is whole. It holds secrets, so it is private."""
    with tempfile.TemporaryDirectory(dir=file.parent) as scratch:
        partial = Path(scratch) / file.name
        partial.touch(mode=0o600)
        with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(partial)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")  # One file, readable from anywhere.
        partial.replace(file)
