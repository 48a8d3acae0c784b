"""A worker is another process, which may die, be stopped or run out of time."""

import os
import subprocess
import sys
import time
from functools import partial

import psutil
import pytest

from games.worker import JobQueue, Worker, WorkerFailed
from tests.servers import PATIENCE, ROOT

SLEEP = partial(time.sleep, PATIENCE)


def surroundings():
    import games.strategy.library  # noqa: F401

    return os.getpid(), "django" in sys.modules, os.nice(0) if hasattr(os, "nice") else 19


def announce_and_wait():
    print("working", flush=True)
    time.sleep(60)
    print("still working", flush=True)


@pytest.fixture
def worker():
    worker = Worker(prepare=partial(os.umask, 0o123))
    yield worker
    worker.stop()


def test_a_job_runs_in_another_process_of_low_priority_without_django():
    pid, django, niceness = Worker().run_once(surroundings)
    assert (pid == os.getpid(), django, niceness) == (False, False, 19)
    assert not psutil.pid_exists(pid)


def test_what_a_job_raises_is_raised_here_and_the_process_goes_on(worker):
    pid = worker.run(os.getpid)
    with pytest.raises(ZeroDivisionError, match="In the worker"):
        worker.run(partial(divmod, 1, 0))
    assert worker.run(os.getpid) == pid


def test_a_worker_that_dies_in_a_job_is_started_and_prepared_again(worker):
    with pytest.raises(WorkerFailed, match="status 3"):
        worker.run(partial(os._exit, 3))
    assert worker.run(partial(os.umask, 0)) == 0o123


def test_a_job_that_takes_too_long_is_ended():
    with pytest.raises(WorkerFailed):
        Worker(seconds=0.1).run(SLEEP)


def test_a_worker_ends_when_its_parent_is_killed():
    code = f"from {__name__} import *; Worker().run(announce_and_wait)"
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True, cwd=ROOT) as parent:
        assert parent.stderr.readline() == "working\n"
        parent.kill()
        assert parent.stderr.read() == ""  # The pipe closes once the worker is gone too.


def test_a_queue_is_bounded_and_goes_on_when_a_job_is_stopped(caplog):
    queue = JobQueue(time.sleep, most=3)
    running, waiting, last = map(queue.add, (PATIENCE, PATIENCE + 1, 0))
    assert (queue.add(0), queue.add(1)) == (last, None)
    queue.stop({PATIENCE, PATIENCE + 1})
    assert last.result(PATIENCE) is None
    assert isinstance(running.exception(), WorkerFailed) and waiting.cancelled()
    assert not caplog.text
