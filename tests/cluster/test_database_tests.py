"""The tests that use Django's test database, run again with PostgreSQL in place of SQLite."""

import os
import subprocess
import sys

from tests.servers import ROOT, site_environment

FOLDERS = ["tests/views", "tests/services", "tests/history"]
FILES = ["tests/site/test_admin.py", "tests/site/test_prune.py"]


def test_the_database_tests_pass_on_postgresql(postgres, tmp_path):
    env = site_environment(tmp_path, env={"DATABASE_URL": postgres.new_database()})
    env = {name: value for name, value in env.items() if not name.startswith("PYTEST_")}
    env["TENK_NO_SKIPS"] = os.environ.get("TENK_NO_SKIPS", "")
    folders = [folder for folder in FOLDERS if (ROOT / folder).is_dir()]
    command = [sys.executable, "-m", "pytest", "-q", "--tb=short", "-p", "no:cacheprovider"]
    command += ["--basetemp", tmp_path / "tests", *folders, *FILES]
    done = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
