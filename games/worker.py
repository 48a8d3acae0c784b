"""Running long work in another process of lower priority, so that no move waits behind it.

`concurrent.futures` cannot stop a call that has begun, and waits for it at exit. It and pebble both
start a process by importing the main script again, and their pools can break when a process dies.
"""

import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Container, Hashable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from queue import SimpleQueue
from typing import IO, Any, Generic, NamedTuple, TypeVar

from cachetools import TTLCache

Key = TypeVar("Key", bound=Hashable)
Result = TypeVar("Result")

LOWEST = 19  # of the priorities, as `nice` counts them
SECONDS_BEFORE_RETRY = 300
_ONE_CORE = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}

logger = logging.getLogger(__name__)


class WorkerFailed(RuntimeError):
    """The process died, was stopped or ran out of time before it answered."""


class Worker:
    """A process that does one job at a time. It starts when needed, and again if it has died.

    A job is a module's function, or a `partial` of one, and it and its result must pickle.
    Each new process first calls `prepare`, and `seconds` is how long a job may take.
    """

    def __init__(
        self,
        *,
        prepare: Callable[[], object] = bool,
        niceness: int = LOWEST,
        seconds: float = threading.TIMEOUT_MAX,
    ) -> None:
        self._prepare, self._niceness, self._seconds = prepare, niceness, seconds
        self._turn = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self.stopped = False

    def run(self, job: Callable[[], Result]) -> Result:
        """Wait for the job's turn, and return what it returns or raise what it raises."""
        with self._turn:
            if not self._process or self._process.poll() is not None:
                self._process = _start(self._niceness, self._prepare)
            return self._ask(self._process, job)

    def run_once(self, job: Callable[[], Result]) -> Result:
        """Run one job and end the process, which gives its memory back."""
        try:
            return self.run(job)
        finally:
            if self._process:
                self._process.kill()
                self._process.communicate()

    def stop(self) -> None:
        """End the process for good, from any thread."""
        self.stopped = True
        if self._process:
            self._process.kill()

    def _ask(self, process: "subprocess.Popen[bytes]", job: Callable[[], Result]) -> Result:
        assert process.stdin and process.stdout
        deadline = threading.Timer(0 if self.stopped else self._seconds, process.kill)
        deadline.daemon = True
        deadline.start()
        try:
            _send(process.stdin, job)
            answer = pickle.load(process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError):
            process.kill()
            raise WorkerFailed(f"The worker ended with status {process.wait()}.") from None
        finally:
            deadline.cancel()
        result: Result
        result, error = pickle.loads(answer)
        if error:
            raise error
        return result


class _Queued(NamedTuple):
    worker: Worker
    future: Future[Any]


class JobQueue(Generic[Key, Result]):
    """Runs `work(key)` for each key in order of arrival, one at a time, each in a new process."""

    def __init__(
        self, work: Callable[[Key], Result], *, most: int, new_worker: Callable[[], Worker] = Worker
    ) -> None:
        self._work, self._most, self._new_worker = work, most, new_worker
        self._lock = threading.Lock()
        self._queued: dict[Key, _Queued] = {}  # The first is running.
        self._failed: TTLCache[Key, bool] = TTLCache(1000, SECONDS_BEFORE_RETRY)

    def add(self, key: Key) -> Future[Result] | None:
        """Queue a key unless it is there. None if the queue is full, or its job has just failed."""
        with self._lock:
            if key not in self._queued:
                if len(self._queued) >= self._most or key in self._failed:
                    return None
                self._queued[key] = _Queued(self._new_worker(), Future())
                if len(self._queued) == 1:
                    threading.Thread(target=self._work_through, daemon=True).start()
            return self._queued[key].future

    def queued(self) -> set[Key]:
        with self._lock:
            return set(self._queued)

    def stop(self, unwanted: Container[Key]) -> None:
        with self._lock:
            for place, (key, queued) in enumerate(list(self._queued.items())):
                if key in unwanted:
                    queued.worker.stop()
                    if place:  # The first stays until its thread has seen it end.
                        self._queued.pop(key).future.cancel()

    def _work_through(self) -> None:
        while True:
            with self._lock:
                key, (worker, future) = next(iter(self._queued.items()))
            try:
                future.set_result(worker.run_once(partial(self._work, key)))
            except Exception as error:
                if not worker.stopped:
                    logger.exception("A queued job failed, for %s.", key)
                    with self._lock:
                        self._failed[key] = True
                future.set_exception(error)
            with self._lock:
                del self._queued[key]
                if not self._queued:
                    return


def _start(niceness: int, prepare: Callable[[], object]) -> "subprocess.Popen[bytes]":
    paths = [str(Path(__file__).parents[1]), os.environ.get("PYTHONPATH")]
    on_windows = "IDLE_PRIORITY_CLASS" if niceness == LOWEST else "BELOW_NORMAL_PRIORITY_CLASS"
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", __name__, str(niceness)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ONE_CORE | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
        creationflags=getattr(subprocess, on_windows, 0),
        process_group=0,  # Ctrl-C is for the server alone. This ends when its pipe closes.
    )
    assert process.stdin
    pickle.dump(prepare, process.stdin)  # It is sent with the first job.
    return process


def _send(pipe: IO[bytes], message: object) -> None:
    """Pickle twice, so that a message which cannot be read leaves the pipe in step."""
    pickle.dump(pickle.dumps(message), pipe)
    pipe.flush()


def _serve(niceness: int) -> None:
    """Do the parent's jobs. This and `_listen` run in the worker."""
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Windows passes Ctrl-C on all the same.
    if sys.platform != "win32":
        os.nice(niceness)
    # Move the pipes out of reach: a job may print, and on Windows an import may wait for stdin.
    inbox, outbox = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    pickle.load(inbox)()
    jobs: SimpleQueue[bytes] = SimpleQueue()
    threading.Thread(target=_listen, args=[inbox, jobs], daemon=True).start()
    while True:
        try:
            _send(outbox, (pickle.loads(jobs.get())(), None))
        except Exception as error:
            error.add_note(f"In the worker:\n{traceback.format_exc()}")
            _send(outbox, (None, error))


def _listen(inbox: IO[bytes], jobs: SimpleQueue[bytes]) -> None:
    """Pass jobs on, and end the process in mid-job if the pipe closes: the parent has died."""
    with suppress(EOFError, pickle.UnpicklingError):
        while True:
            jobs.put(pickle.load(inbox))
    os._exit(0)


if __name__ == "__main__":
    with suppress(BrokenPipeError):
        _serve(int(sys.argv[1]))
