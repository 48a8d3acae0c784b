import os
import subprocess
import sys
import time
from pathlib import Path

import pytest

from games.strategy.worker import WorkerFailed, in_worker


def surroundings():
    import games.strategy.library  # noqa: F401

    return os.getpid(), "django" in sys.modules, os.nice(0) if hasattr(os, "nice") else 19


def announce_and_wait():
    print("working", file=sys.stderr, flush=True)
    time.sleep(60)
    print("still working", file=sys.stderr, flush=True)


def test_work_runs_in_another_process_of_low_priority_without_django():
    process, django, niceness = in_worker(surroundings)
    assert (process == os.getpid(), django, niceness) == (False, False, 19)


def test_work_that_raises_is_reported(capfd):
    with pytest.raises(WorkerFailed):
        in_worker(divmod, 1, 0)
    assert "ZeroDivisionError" in capfd.readouterr().err


def test_a_worker_ends_when_its_parent_is_killed():
    code = f"from {__name__} import *; in_worker(announce_and_wait)"
    with subprocess.Popen(
        [sys.executable, "-c", code],
        stderr=subprocess.PIPE,
        text=True,
        cwd=Path(__file__).parents[2],
    ) as parent:
        assert parent.stderr.readline() == "working\n"
        parent.kill()
        assert parent.stderr.read() == ""  # The pipe closes once the worker is gone too.
