"""The one thread in which every socket and the pacer use the database."""

from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

from channels.db import database_sync_to_async
from django.db import InterfaceError, OperationalError, connection

from games.web.refusals import NotSaved

P = ParamSpec("P")
T = TypeVar("T")

_failures = 0


async def in_database(work: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    try:
        result: T = await _attempt(_failures, partial(work, *args, **kwargs))
    except (OperationalError, InterfaceError) as error:
        raise NotSaved(error) from error
    return result


@database_sync_to_async
def _attempt(failures_before: int, work: Callable[[], T]) -> T:
    """Run the work, unless the database failed while it queued: each would wait out a timeout."""
    global _failures
    if _failures != failures_before:
        raise OperationalError("It failed while this work waited.")
    try:
        return work()
    except (OperationalError, InterfaceError):
        _failures += 1
        # After PostgreSQL restarts, every pooled connection is dead. The pacer finds out first.
        if pool := getattr(connection, "pool", None):
            pool.drain()
        raise
