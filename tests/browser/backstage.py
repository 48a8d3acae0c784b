"""A process beside a server, on its database, in which a test can call the site's services.

What it changes is pushed to nobody, so use it before the pages are open.
"""

import os
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from multiprocessing import get_context

import django

from tests.servers import PATIENCE


@contextmanager
def beside(server):
    """Gives `call(function, *args)`. The function, its arguments and its result must pickle."""
    with ProcessPoolExecutor(1, get_context("spawn"), _set_up, [server.env]) as process:
        yield lambda *call, **options: process.submit(*call, **options).result(PATIENCE)


def _set_up(env):
    os.environ.clear()
    os.environ.update(env)
    django.setup()
