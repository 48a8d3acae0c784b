"""A thread for work that neither a request nor the sockets should wait for."""

import logging
import threading
from collections.abc import Callable

from django.db import connections

logger = logging.getLogger(__name__)


class Background:
    """Does its work after every `wake`, never twice at once, and holds no thread in between."""

    def __init__(self, work: Callable[[], None]) -> None:
        self._work = work
        self._lock = threading.Lock()
        self._wanted = self._running = False

    def wake(self) -> None:
        with self._lock:
            self._wanted = True
            if not self._running:
                threading.Thread(target=self._run, daemon=True).start()
                self._running = True

    def _run(self) -> None:
        while self._goes_on():
            try:
                self._work()
            except Exception:
                logger.exception("Work in the background failed.")
            finally:
                connections.close_all()

    def _goes_on(self) -> bool:
        with self._lock:
            self._running, self._wanted = self._wanted, False
            return self._running
