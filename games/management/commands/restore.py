"""Put a backup in place."""

from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management.base import CommandError

from games.backups import folders, keys
from games.backups.databases import FAILURES, cause, column, opened
from games.backups.restoring import restore
from games.management import database
from games.management.base import PlainCommand
from games.web.starting import serve_command
from tenk_site import startup


class Command(PlainCommand):
    help = "Put a backup in the place of a stopped site's data, and keep what it replaces."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            type=Path,
            metavar="FILE",
            help="a backup, or a folder of automatic ones for the latest in it",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        database.require_sqlite('pg_restore --clean --dbname="$DATABASE_URL" tenk.dump')
        try:
            file = _find(Path(file).expanduser())
            with startup.alone_on_sqlite():
                restored = restore(file)
        except FAILURES as error:
            raise CommandError(f"{file} was not restored: {cause(error)}.") from None
        self.stdout.write(f"Restored {file} into {settings.DATA_DIR}")
        if restored.kept:
            self.stdout.write(f"What it replaced is kept in {restored.kept}")
        if restored.key_fits:
            self.stdout.write(f"Start the game with: {serve_command()}")
        else:
            self.stdout.write(f"The site will not start without its secret key.\n{keys.remedy()}")


def _find(path: Path) -> Path:
    if path.is_file():
        return path
    if not path.is_dir():
        raise CommandError(f"There is no file at {path}")
    latest = {one.site: one.file for one in reversed(folders.backups_in(path)) if not one.occasion}
    if not latest:
        raise CommandError(f"{path} holds no automatic backup. Name a file.")
    if len(latest) > 1:
        choices = [f"{file} (games: {_games_in(file):,})" for file in latest.values()]
        raise CommandError("\n    ".join([f"{path} holds several sites. Name one of:", *choices]))
    return latest.popitem()[1]


def _games_in(file: Path) -> int:
    with opened(file) as backup:
        return sum(column(backup, "games_game", "COUNT(*)"))
