"""PostgreSQL, Redis, and two processes of the site that share them."""

from contextlib import ExitStack

import pytest

from tests.cluster.parts import PostgreSQL, Redis
from tests.live.fixtures import GUARDED
from tests.servers import Server


@pytest.fixture(scope="package")
def postgres():
    with PostgreSQL() as running:
        yield running


@pytest.fixture(scope="package")
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(scope="package")
def two_processes(postgres, redis, tmp_path_factory):
    """They share a data folder only so that one script drives both."""
    folder = tmp_path_factory.mktemp("cluster")
    env = GUARDED["env"] | {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}
    pair = [Server(folder, settings=GUARDED["settings"], env=env) for _ in range(2)]
    with ExitStack() as running:
        for server in pair:
            server.launch()
            running.callback(server.stop)
        yield [server.wait() for server in pair]
