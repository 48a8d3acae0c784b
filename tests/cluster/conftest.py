import pytest

from tests.cluster.fixtures import postgres, redis, two_processes  # noqa: F401


@pytest.fixture(scope="package")
def servers(two_processes):  # noqa: F811
    return two_processes
