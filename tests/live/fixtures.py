"""People at real servers. Whoever imports these gives `servers`, which share one data folder."""

import time
from contextlib import ExitStack
from itertools import count, cycle

import pytest

from tests.live.client import Browser, Table, until
from tests.scripted import Script

__all__ = ["lobby", "new_browser", "no_crash", "script", "table"]

GUARDED = {
    "settings": "tests.scripted_settings",
    "env": {"TENK_RATE_LIMITS": "on", "TENK_TRUSTED_PROXIES": "127.0.0.1"},
}

# Runs a test of one process on SQLite again, with its people split over two on PostgreSQL.
on_two_processes_too = pytest.mark.parametrize(
    "servers", ["one_process", pytest.param("two_processes", marks=pytest.mark.slow)], indirect=True
)

_numbers = count(1)


class Time(Script):
    def passes_until(self, condition):
        """Two seconds at a time, so that the server has its say in between."""
        return until(lambda: condition() or self.advance(2))

    def starts_window(self, limit):
        """So that no new window of the limit begins in the middle of a test."""
        self.advance(limit.seconds - (time.time() + self.offset) % limit.seconds)


@pytest.fixture
def script(servers):
    """The servers' dice and clock. The clock only ever moves on."""
    script = Time(servers[0].data_dir)
    script.forget_rolls()
    return script


@pytest.fixture(autouse=True)
def no_crash(servers):
    logged = {server: len(server.log) for server in servers}
    yield
    for server, start in logged.items():
        assert "Traceback" not in server.log[start:]


@pytest.fixture
def new_browser(servers):
    """Each at the next server in turn, and from an address of its own as far as limits go."""
    turns = cycle(servers)
    with ExitStack() as browsers:

        def open_browser(code="", **headers):
            address = {"X-Forwarded-For": f"2001:db8:{next(_numbers):x}::1"}
            return browsers.enter_context(Browser(next(turns), code, headers=address | headers))

        yield open_browser


@pytest.fixture
def lobby(new_browser):
    """`ada, bo = lobby("Ada", "Bo")`: a room that the first of them hosts."""

    def gather(*names):
        host = new_browser().host(names[0])
        return [host, *(new_browser(host.code).does("join", name=name) for name in names[1:])]

    return gather


@pytest.fixture
def table(lobby, script):
    """The same with the game started, the first of them to roll, and a socket open for each."""

    def start(*names, **options):
        host, *_ = browsers = lobby(*names)
        if options:
            host.does("options", **options)
        if len(names) > 1:
            script.will_roll("6" + "1" * (len(names) - 1))
        host.does("start")
        return Table(*browsers)

    return start
