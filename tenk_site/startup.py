"""Getting ready to serve. Any number of processes may do so at once."""

import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection
from filelock import FileLock, Timeout

from tenk_site import static_files

_MIGRATION_LOCK = 10_000  # Any number will do, if every process uses the same.
_OPEN_FILES = (1_048_576, 65_536, 10_240)  # macOS allows less than its hard limit claims.


def prepare() -> None:
    _raise_open_file_limit()
    if settings.REDIS_URL:
        _check_redis()
    with one_at_a_time():
        migrate()
        static_files.collect()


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
    try:
        if connection.vendor == "postgresql":
            with _only_migrator():
                call_command("migrate", interactive=False, verbosity=0)
                connection.close()  # Back to the pool.
        else:
            # This connection stays open: closing SQLite's last one costs a checkpoint.
            call_command("migrate", interactive=False, verbosity=0)
    except DatabaseError as error:
        raise ImproperlyConfigured(
            f"The database {connection.settings_dict['NAME']} cannot be set up: {error}\n"
            "Check that you may write to it. If it is damaged, put a backup in its place."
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
