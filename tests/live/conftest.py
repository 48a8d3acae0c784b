import sys

import pytest

from tests.live.fixtures import *  # noqa: F403
from tests.live.fixtures import GUARDED
from tests.servers import ROOT, Server


@pytest.fixture(scope="package")
def servers(tmp_path_factory):
    """One process on SQLite."""
    with Server(tmp_path_factory.mktemp("live"), **GUARDED) as server:
        yield [server]


@pytest.fixture
def server(servers):
    return servers[0]


@pytest.fixture(scope="package")
def elsewhere(servers):
    """A second process on that database, which tells the first of nothing that it does.

    Its rate limits are off, and it holds three sockets.
    """
    with Server(
        servers[0].data_dir,
        settings="tests.live.unpaced_settings",
        env={"TENK_MAX_SOCKETS": "3", "PYTHONPATH": str(ROOT)},
        command=(sys.executable, "-m", "tests.live.bare_server"),
    ) as server:
        yield server
