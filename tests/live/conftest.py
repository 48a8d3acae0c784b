import sys

import pytest

from tests.cluster.fixtures import postgres, redis, two_processes  # noqa: F401
from tests.live.fixtures import *  # noqa: F403
from tests.live.fixtures import GUARDED
from tests.servers import ROOT, Server


@pytest.fixture(scope="package")
def one_process(tmp_path_factory):
    """On SQLite."""
    with Server(tmp_path_factory.mktemp("live"), **GUARDED) as server:
        yield [server]


@pytest.fixture
def servers(request):
    return request.getfixturevalue(getattr(request, "param", "one_process"))


@pytest.fixture
def server(servers):
    return servers[0]


@pytest.fixture(scope="package")
def elsewhere(one_process):
    """A second process on that database, which tells the first of nothing that it does.

    Its rate limits are off, and it holds three sockets.
    """
    with Server(
        one_process[0].data_dir,
        settings="tests.live.unpaced_settings",
        env={"TENK_MAX_SOCKETS": "3", "PYTHONPATH": str(ROOT)},
        command=(sys.executable, "-m", "tests.live.bare_server"),
    ) as server:
        yield server
