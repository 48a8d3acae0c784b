"""Getting ready to serve. Any number of processes may do so at once."""

import signal
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock, Timeout

from games.backups import automatic, databases, files, folders, keys
from games.web.starting import command
from tenk_site import static_files

_MIGRATION_LOCK = 10_000  # Any number will do, if every process uses the same.
_OPEN_FILES = (1_048_576, 65_536, 10_240)  # macOS allows less than its hard limit claims.


def prepare(*, new_key: bool = False) -> None:
    _raise_open_file_limit()
    if settings.REDIS_URL:
        _check_redis()
    with one_at_a_time():
        with _setting_up_database():
            if connection.vendor == "sqlite":
                files.take_key()
            if not new_key:
                keys.refuse_if_another(connection)
            _migrate()
            keys.mark()
        if not settings.DEBUG:
            static_files.collect()


def unwind_when_stopped() -> None:
    """Let `finally` blocks run at these signals, which by default end a process on the spot."""
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))  # until the server takes it over
    if sys.platform != "win32" and signal.getsignal(signal.SIGHUP) == signal.SIG_DFL:
        signal.signal(signal.SIGHUP, lambda *_: signal.raise_signal(signal.SIGTERM))


@contextmanager
def alone_on_sqlite() -> Iterator[None]:
    """Two servers there would not hear each other. The system frees the lock of one that dies."""
    with ExitStack() as held:
        if connection.vendor == "sqlite":
            with _in_data_folder():
                held.enter_context(FileLock(settings.DATA_DIR / "serve.lock", timeout=0))
        yield


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Among the processes that set up one data folder."""
    with _in_data_folder(), FileLock(settings.DATA_DIR / "start.lock"):
        yield


@contextmanager
def _in_data_folder() -> Iterator[None]:
    try:
        yield
    except Timeout:
        raise ImproperlyConfigured(
            f"The game is already running on the data folder {settings.DATA_DIR}.\n"
            "Stop it first, with Ctrl+C in its window. For a second site, set TENK_DATA_DIR."
        ) from None
    except OSError as error:
        raise ImproperlyConfigured(
            f"The data folder {settings.DATA_DIR} cannot be prepared: {error}.\n"
            "Check that the disk has room, and that you own the files in the folder."
        ) from None


def _raise_open_file_limit() -> None:
    """Each player's socket is an open file, and the usual limit is 1,024 or less."""
    if sys.platform == "win32":
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, *_OPEN_FILES):
        if wanted > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))
                break


def _check_redis() -> None:
    import redis  # Slow to import, and most sites run without it.

    try:
        waits = {"socket_connect_timeout": 5, "socket_timeout": 5}
        with redis.Redis.from_url(settings.REDIS_URL, **waits) as client:
            client.ping()
    except (redis.RedisError, ValueError) as error:
        raise ImproperlyConfigured(
            f"Redis cannot be reached: {error}\nCheck that it is running, and check REDIS_URL."
        ) from None


def migrate() -> None:
    with _setting_up_database():
        _migrate()


def is_out_of_date(database: BaseDatabaseWrapper) -> bool:
    migrations = MigrationExecutor(database)
    return bool(migrations.migration_plan(migrations.loader.graph.leaf_nodes()))


def _migrate() -> None:
    databases.refuse_if_newer(connection, f"The database {connection.settings_dict['NAME']}")
    if (
        connection.vendor == "sqlite"
        and databases.has_people(connection)
        and is_out_of_date(connection)
    ):
        try:
            automatic.back_up("before-upgrade")
        except databases.FAILURES as error:
            raise ImproperlyConfigured(
                "The database must be upgraded, and is first backed up in "
                f"{folders.first_place()}\nThat failed: {databases.cause(error)}.\n"
                "Nothing was changed. Make room on the disk, or mend the folder, and start again."
            ) from None
    call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _setting_up_database() -> Iterator[None]:
    try:
        if connection.vendor == "postgresql":
            with _only_migrator():
                yield
                connection.close()  # Back to the pool.
        else:
            yield  # This connection stays open: closing SQLite's last one costs a checkpoint.
    except DatabaseError as error:
        on_sqlite = command(f'restore "{folders.first_place()}"')
        restore = on_sqlite if connection.vendor == "sqlite" else "see pg_restore"
        raise ImproperlyConfigured(
            f"The database {connection.settings_dict['NAME']} cannot be set up: {error}\n"
            f"Check that you may write to it. If it is damaged, restore a backup: {restore}"
        ) from None


@contextmanager
def _only_migrator() -> Iterator[None]:
    """A lock among machines. It connects without the pool, which hides why a connection fails."""
    import psycopg

    try:
        direct = psycopg.connect(**connection.get_connection_params())
    except psycopg.Error as error:
        raise ImproperlyConfigured(
            f"PostgreSQL cannot be reached: {str(error).strip()}\n"
            "Check that it is running and that the database exists, and check DATABASE_URL."
        ) from None
    with direct:  # One transaction, since behind PgBouncer a session is not ours to keep.
        # Another machine may take long to migrate, and so may this one.
        direct.execute("SET LOCAL lock_timeout = 0")
        direct.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        direct.execute("SELECT pg_advisory_xact_lock(%s)", [_MIGRATION_LOCK])
        yield
