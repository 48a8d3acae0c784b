from contextlib import ExitStack

import pytest

from tests.cluster.parts import PostgreSQL, Redis
from tests.live.client import until
from tests.servers import Server, free_port, manage

pytestmark = pytest.mark.slow

NOWHERE = f"127.0.0.1:{free_port()}"
POSTGRES = {"DATABASE_URL": f"postgres://tenk:hunter2@{NOWHERE}/tenk"}
MISTAKES = {
    "TENK_PUBLIC_URL is": {"TENK_PUBLIC_URL": "dice.example.com"},
    "on or off": {"TENK_RATE_LIMITS": "maybe"},
    "TENK_MAX_SOCKETS is": {"TENK_MAX_SOCKETS": "0"},
    "at least 50": {"TENK_SECRET_KEY": "hunter2"},
    "TENK_TRUSTED_PROXIES": {"TENK_TRUSTED_PROXIES": "nginx"},
    "Set TENK_DATA_DIR": {"TENK_DATA_DIR": f"{__file__}/data"},
    "Unset it to use SQLite": {"DATABASE_URL": f"mysql://tenk:hunter2@{NOWHERE}/tenk"},
    "DATABASE_URL is not the address": {"DATABASE_URL": "hunter2"},
    "REDIS_URL is not the address": POSTGRES | {"REDIS_URL": NOWHERE},
    "Set DATABASE_URL as well": {"REDIS_URL": f"redis://{NOWHERE}"},
    "PostgreSQL cannot be reached": POSTGRES,
    "Redis cannot be reached": POSTGRES | {"REDIS_URL": f"redis://:hunter2@{NOWHERE}"},
}


def complaint(data_dir, env=None):
    done = manage("serve", "--port", free_port(), data_dir=data_dir, env=env)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert "hunter2" not in done.stderr
    return done.stderr


def start_together(servers):
    with ExitStack() as running:
        for server in servers:
            server.launch()
            running.callback(server.stop)
        for server in servers:
            server.wait()


@pytest.mark.parametrize("hint", MISTAKES)
def test_wrong_configuration_stops_the_start_with_a_hint(tmp_path, hint):
    assert hint in complaint(tmp_path, MISTAKES[hint])


def test_a_damaged_database_stops_the_start_with_a_hint(tmp_path):
    (tmp_path / "tenk.sqlite3").write_text("This is no database.")
    assert "backup" in complaint(tmp_path)


def test_of_two_that_start_together_on_one_new_sqlite_folder_one_is_refused(tmp_path):
    servers = [Server(tmp_path) for _ in range(2)]
    with ExitStack() as running:
        for server in servers:
            server.launch()
            running.callback(server.stop)
        (refused,) = until(lambda: [one for one in servers if one.process.poll()])
        assert "already running on the data folder" in refused.log
        (first,) = set(servers) - {refused}
        first.wait().kill()
        refused.start()


def test_machines_start_together_on_one_new_postgresql(tmp_path):
    with PostgreSQL() as postgres, Redis() as redis:
        env = {"DATABASE_URL": postgres.url, "REDIS_URL": redis.url}
        start_together([Server(tmp_path / machine, env=env) for machine in "abc"])
    assert not list(tmp_path.glob("*/*.sqlite3"))
