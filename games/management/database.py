"""What a command checks before it uses the site's database."""

from pathlib import Path

from django.core.management.base import CommandError
from django.db import DatabaseError, connection

from games.backups.databases import refuse_if_newer
from tenk_site.startup import is_out_of_date

SAME_AS_THE_SITE = (
    "Run this with the same TENK_DATA_DIR and DATABASE_URL, and as the same user, as the site."
)


def name() -> str:
    return str(connection.settings_dict["NAME"])


def exists() -> bool:
    """Connecting would make an empty SQLite file, so that is looked for first."""
    is_file = connection.vendor == "sqlite" and not connection.is_in_memory_db()  # type: ignore[attr-defined]
    if is_file and not Path(name()).exists():
        return False
    try:
        return bool(connection.introspection.table_names())
    except DatabaseError as error:
        raise CommandError(
            f"The database {name()} cannot be read: {error}\n{SAME_AS_THE_SITE}"
        ) from None


def require_sqlite(instead: str) -> None:
    if connection.vendor != "sqlite":
        raise CommandError(
            f"That is for SQLite, and DATABASE_URL names PostgreSQL.\nUse its own tool: {instead}"
        )


def require() -> None:
    if not exists():
        raise CommandError(
            f"There is no database at {name()} yet: `serve` makes it.\n{SAME_AS_THE_SITE}"
        )


def require_current() -> None:
    """Only `serve` upgrades a database, since an older version may still be running on it."""
    require()
    refuse_if_newer(connection, name())
    if is_out_of_date(connection):
        raise CommandError(f"{name()} is out of date. Serve it once with this version first.")
