import os
import subprocess
import sys

import pytest

from tests.servers import ROOT


@pytest.fixture
def run_skipping(tmp_path):
    (tmp_path / "test_one.py").write_text("import pytest\ndef test(): pytest.skip('No Redis')")

    def run(no_skips):
        env = os.environ | {"PYTHONPATH": str(ROOT), "TENK_NO_SKIPS": no_skips}
        command = [sys.executable, "-m", "pytest", "--disable-plugin-autoload", "-p", "tests.skips"]
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    return run


def test_a_skip_is_reported_at_the_end(run_skipping):
    done = run_skipping("")
    assert done.returncode == 0
    assert "1 skipped: No Redis" in done.stdout.splitlines()[-3:]


def test_a_skip_fails_where_none_is_allowed(run_skipping):
    assert run_skipping("1").returncode == 1
