"""Copy the SQLite database while people play."""

import os
from argparse import ArgumentParser
from datetime import datetime
from pathlib import Path
from typing import Any

from django.core.management.base import CommandError

from games.backups import files
from games.backups.databases import FAILURES, cause
from games.management import database
from games.management.base import PlainCommand
from games.web.starting import command
from tenk_site import environment


class Command(PlainCommand):
    help = "Write everything into one file. The site may keep running."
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
        database.require_sqlite('pg_dump --format=custom --file=tenk.dump "$DATABASE_URL"')
        database.require()
        target = Path(file).expanduser()
        try:
            # A Path forgets the slash that says "folder".
            if target.is_dir() or str(file).endswith(("/", os.sep)):
                target.mkdir(mode=0o700, parents=True, exist_ok=True)
                target /= f"tenk-{datetime.now():%Y-%m-%d-%H%M%S}.sqlite3"
            if target.exists():
                raise CommandError(f"{target} exists already. Choose another name, or remove it.")
            carried = files.write(target)
        except FAILURES as error:
            raise CommandError(f"No backup was written to {target}: {cause(error)}.") from None
        self.stdout.write(
            f"Backed up to {target}\n{_about_key(carried)}\n"
            f"To restore it, stop the site and run: {command('restore FILE')}"
        )


def _about_key(carried: files.Carried) -> str:
    if carried.key:
        return "It holds every game and the site's secret key, so keep it private."
    if environment.given_key():
        return "The key in TENK_SECRET_KEY is not in it. Keep it too, or players lose their seats."
    return (
        "The site's secret key is not in it, since the data folder holds another.\n"
        "Keep that key too, which may be in the site's TENK_SECRET_KEY."
    )
