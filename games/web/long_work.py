"""Handing the long part of a page to the site's worker, a process that has Django and the database.

The view keeps whatever needs the request or belongs to the server's process: rights, rate limits,
asking for a solve, and `publish`. It names `Door.SLOW`, where it waits without holding up a page.
"""

import logging
from collections.abc import Callable
from functools import partial
from typing import ParamSpec, TypeVar

import django
from django.conf import settings
from django.db import close_old_connections, connection
from django.urls import get_resolver
from django.utils.module_loading import import_string

from games.language.readers import Reader
from games.web.refusals import Busy
from games.worker import Worker, WorkerFailed

P = ParamSpec("P")
Result = TypeVar("Result")

NICENESS = 5  # below the moves, and above the solver
MOST_SECONDS, MOST_SECONDS_ALONE = 60, 540

logger = logging.getLogger(__name__)


def in_worker(function: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
    """Call a module's function in the worker, in the present language, and wait for its result.

    The arguments and the result must pickle, as models do. Raises `Busy` if the worker dies.
    """
    run: Callable[[Callable[[], Result]], Result] = import_string(settings.LONG_WORK)
    return run(partial(_reading_as, Reader.now(), partial(function, *args, **kwargs)))


def in_own_worker(function: Callable[P, Result], *args: P.args, **kwargs: P.kwargs) -> Result:
    """Do the same in a new process, for a job so long that pages must not wait behind it."""
    run: Callable[..., Result] = import_string(settings.LONG_WORK)
    return run(partial(_reading_as, Reader.now(), partial(function, *args, **kwargs)), alone=True)


def in_process(job: Callable[[], Result], *, alone: bool = False) -> Result:
    """Run a job in a worker's process. The setting `LONG_WORK` names this."""
    if not connection.in_atomic_block:
        connection.close()  # PostgreSQL's pool has too few to hold one while waiting.
    try:
        if alone:
            own = Worker(prepare=_set_up, niceness=NICENESS, seconds=MOST_SECONDS_ALONE)
            return own.run_once(job)
        return _worker.run(partial(_like_a_request, job))
    except WorkerFailed as failure:
        logger.error("%s It will be started again.", failure)
        raise Busy from failure


def warm_up() -> None:
    """Start the worker, which takes a second or two, before anybody waits for it."""
    in_worker(bool)


def _reading_as(reader: Reader, job: Callable[[], Result]) -> Result:
    with reader.reading():
        return job()


def _like_a_request(job: Callable[[], Result]) -> Result:
    try:
        return job()
    finally:
        close_old_connections()


def _set_up() -> None:
    # Connect for each job. After PostgreSQL restarts, a pool would hand out dead connections.
    settings.DATABASES["default"]["OPTIONS"].pop("pool", None)
    django.setup()
    settings.LONG_WORK = "operator.call"  # A job's own long work is in the right place already.
    get_resolver().url_patterns  # noqa: B018  (Imports every view, and so every job.)


_worker = Worker(prepare=_set_up, niceness=NICENESS, seconds=MOST_SECONDS)
