"""Reading a database of any version, in SQL, since today's models may not fit it."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import Error
from django.db.backends.base.base import BaseDatabaseWrapper as Database
from django.db.migrations.loader import MigrationLoader
from django.db.utils import ConnectionHandler

FAILURES = (OSError, Error, sqlite3.Error)


def live_file() -> Path:
    return Path(str(settings.DATABASES["default"]["NAME"]))


@contextmanager
def opened(file: Path, mode: str = "ro") -> Iterator[Database]:
    """Connect to an SQLite file that exists. `mode` is "ro" to read, or "rw" to write too."""
    config = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": f"{file.absolute().as_uri()}?mode={mode}",
        "OPTIONS": {"init_command": "PRAGMA fullfsync=ON", "timeout": 1},
    }
    with closing(ConnectionHandler({"default": config})["default"]) as database:
        yield database


def run(database: Database, sql: str, *values: Any) -> list[tuple[Any, ...]]:
    with database.cursor() as cursor:
        cursor.execute(sql, values)
        return list(cursor.fetchall())


def has_table(database: Database, table: str) -> bool:
    return table in database.introspection.table_names()


def column(database: Database, table: str, name: str, rest: str = "") -> list[Any]:
    """Return a column's values, or none where the table is from a later version."""
    if not has_table(database, table):
        return []
    return [value for (value,) in run(database, f"SELECT {name} FROM {table} {rest}")]


def has_people(database: Database) -> bool:
    return bool(column(database, "games_person", "id", "LIMIT 1"))


def site_code(database: Database) -> str:
    """Return a code that a database shares with its copies alone, from when it was set up."""
    born = column(database, "django_migrations", "applied", "ORDER BY id LIMIT 1")
    return hashlib.sha256("".join(map(str, born)).encode()).hexdigest()[:6]


def refuse_if_newer(database: Database, name: object) -> None:
    applied = column(database, "django_migrations", "name", "WHERE app = 'games'")
    known = MigrationLoader(None).disk_migrations
    if any(("games", migration) not in known for migration in applied):
        raise ImproperlyConfigured(
            f"{name} was made by a newer version of Ten Thousand, and nothing was changed.\n"
            "Install that version or a later one. Or restore a backup from before the upgrade."
        )


def cause(error: Exception) -> str:
    return str(getattr(error, "strerror", None) or error).rstrip(".")
