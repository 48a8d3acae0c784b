import pytest
from filelock import FileLock

from tests.live.client import Browser, until
from tests.servers import Server
from tests.support import rules_form

pytestmark = pytest.mark.slow


def test_a_solve_that_a_restart_cut_short_resumes_unasked(tmp_path):
    tables = tmp_path / "tables"
    tables.mkdir()
    with Server(tmp_path) as server, Browser(server) as ada:
        with FileLock(tables / "solving-0.lock"):
            ada.host("Ada").does("rules", **rules_form(target=750, finish="first_to_target")).does(
                "start"
            )
            server.kill()
        assert not list(tables.glob("*.npz"))
        server.start()
        until(lambda: list(tables.glob("*.npz")))
