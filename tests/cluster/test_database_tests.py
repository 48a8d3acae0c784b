"""The tests that use Django's test database, run again with PostgreSQL in place of SQLite."""

import os
import subprocess
import sys

import psycopg
import pytest

from tests.servers import ROOT, site_environment

pytestmark = pytest.mark.slow

# These spend their time on wording and on pages, with queries that other tests make too.
NO_NEW_SQL = ["offers", "nothing_is_skipped", "hints", "how_to_play", "game_page", "error_pages"]
PARTS = ["tests/rooms", "tests/table", "tests/history", "tests/events", "tests/book"]


# In parts, which two workers can share.
@pytest.mark.parametrize("paths", [*([part] for part in PARTS), [f"--ignore={p}" for p in PARTS]])
def test_the_database_tests_pass_on_postgresql(postgres, tmp_path, paths):
    # Each test is rolled back, so autovacuum would teach the planner that every table is empty.
    with psycopg.connect(postgres.url, autocommit=True) as connection:
        connection.execute("ALTER SYSTEM SET autovacuum = off")
        connection.execute("SELECT pg_reload_conf()")
    env = site_environment(tmp_path, env={"DATABASE_URL": postgres.new_database()})
    env = {name: value for name, value in env.items() if not name.startswith("PYTEST_")}
    env["TENK_NO_SKIPS"] = os.environ.get("TENK_NO_SKIPS", "")
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider"]
    command += ["--basetemp", tmp_path / "tests", "-m", "database and not slow", *paths]
    command += [f"--ignore-glob=*/test_{name}.py" for name in NO_NEW_SQL]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
