import httpx
import pytest

collect_ignore = ["probe"]  # Only other processes import it.


@pytest.fixture
def http(server):
    """A visitor to the module's `server`."""
    with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as client:
        yield client
