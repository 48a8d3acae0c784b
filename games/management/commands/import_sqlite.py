"""Move a site from SQLite to PostgreSQL."""

from argparse import ArgumentParser
from itertools import islice
from pathlib import Path
from typing import Any

from django.apps import apps
from django.conf import settings
from django.contrib.sessions.models import Session
from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import CommandError
from django.db import DatabaseError, connection, connections, transaction
from django.db.models import Model

from games.backups import databases, files, keys
from games.management.base import PlainCommand
from games.models import Game, KeyMark, Person, Pulse, Room
from tenk_site import environment, startup

SOURCE = "sqlite"
BATCH = 2000


class Command(PlainCommand):
    help = "Copy a stopped site's SQLite database into the empty PostgreSQL one at DATABASE_URL."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file",
            nargs="?",
            type=Path,
            default=settings.DATA_DIR / environment.SQLITE_FILE,
            metavar="FILE",
            help="a database or a backup; default: the database in the data folder",
        )

    def handle(self, *args: Any, file: Path, **options: Any) -> None:
        if connection.vendor != "postgresql":
            raise CommandError("Set DATABASE_URL to the PostgreSQL database to copy into.")
        # A browser that has not come since the upgrade to devices is still known by its session.
        tables: list[type[Model]] = [*apps.get_app_config("games").get_models(), Session]
        try:
            _open(file)
            startup.migrate()
            with transaction.atomic(SOURCE), transaction.atomic():
                for notes in (KeyMark, Pulse):  # left by a start on the empty database
                    notes.objects.all().delete()
                if any(table._base_manager.exists() for table in tables):
                    raise CommandError("The PostgreSQL database is in use. Name an empty one.")
                for table in tables:
                    _copy(table)
        except (ImproperlyConfigured, DatabaseError) as error:
            raise CommandError(f"Nothing was copied. {error}") from None
        if key := files.carried_by(connections[SOURCE]).key:
            keys.install(key)
        people, rooms, games = (table.objects.count() for table in (Person, Room, Game))
        self.stdout.write(
            f"Copied from {file}, which is unchanged.\n"
            f"People: {people:,}. Rooms: {rooms:,}. Games: {games:,}.\n"
            "Start the site with this DATABASE_URL and the same secret key."
        )


def _open(file: Path) -> None:
    if not file.is_file():
        raise CommandError(f"There is no database at {file}. Name it, or set TENK_DATA_DIR.")
    source = {"ENGINE": "django.db.backends.sqlite3", "NAME": file}
    connections.settings[SOURCE] = connections.configure_settings({"default": source})["default"]
    databases.refuse_if_newer(connections[SOURCE], file)
    if startup.is_out_of_date(connections[SOURCE]):
        raise CommandError(f"{file} is out of date. Serve it once with this version first.")


def _copy(table: type[Model]) -> None:
    """In any order: PostgreSQL checks foreign keys only when the transaction commits."""
    rows = table._base_manager.using(SOURCE).iterator(BATCH)
    while batch := list(islice(rows, BATCH)):
        table._base_manager.using("default").bulk_create(batch)
    # Go on from the last id ever given, so that a deleted person's is never given again.
    name = table._meta.db_table
    with connections[SOURCE].cursor() as old, connection.cursor() as new:
        old.execute("SELECT seq FROM sqlite_sequence WHERE name = %s AND seq > 0", [name])
        for (last,) in old.fetchall():
            new.execute("SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", [name, last])
