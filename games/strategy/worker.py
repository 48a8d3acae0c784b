"""Running long work in a process of low priority, so that live games never wait behind it."""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_ONE_CORE = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "VECLIB_MAXIMUM_THREADS": "1"}


class WorkerFailed(RuntimeError):
    """The process ended without a result. Its traceback, if it had one, went to stderr."""


class Worker(Generic[Result]):
    """A call of a module's function in a new process, which any thread may stop."""

    def __init__(self, function: Callable[..., Result], /, *args: Any, **kwargs: Any) -> None:
        self.stopped = False
        self._job = pickle.dumps((function, args, kwargs))
        self._process: subprocess.Popen[bytes] | None = None

    def run(self) -> Result:
        """Wait for the result."""
        with _start() as process:
            self._process = process
            if self.stopped:
                process.kill()
            assert process.stdin and process.stdout
            with suppress(BrokenPipeError):
                process.stdin.write(self._job)
                process.stdin.flush()
            answer = process.stdout.read()
        if process.returncode or not answer:
            raise WorkerFailed(f"The worker ended with status {process.returncode} and no result.")
        result: Result = pickle.loads(answer)
        return result

    def stop(self) -> None:
        self.stopped = True
        if self._process:
            self._process.kill()


def in_worker(
    function: Callable[Arguments, Result], *args: Arguments.args, **kwargs: Arguments.kwargs
) -> Result:
    """Call a module's function in a new process, and wait for the result. All must pickle."""
    return Worker(function, *args, **kwargs).run()


def _start() -> subprocess.Popen[bytes]:
    paths = [str(Path(__file__).parents[2]), os.environ.get("PYTHONPATH")]
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | _ONE_CORE | {"PYTHONPATH": os.pathsep.join(filter(None, paths))},
        creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),  # Windows has no `nice`.
    )


def _work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C on the server needs no traceback here.
    if sys.platform != "win32":
        os.nice(19)
    function, args, kwargs = pickle.load(sys.stdin.buffer)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sys.stdout.buffer.write(pickle.dumps(function(*args, **kwargs)))
    sys.stdout.flush()
    os._exit(0)


def _end_with_parent() -> None:
    """The parent holds stdin open, so it closes however the parent dies."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    _work()
