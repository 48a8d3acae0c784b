"""Long work stands still while the sockets' thread is busy: it would halve a move's speed."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from django.db import connection

LONGEST_WAIT = 0.01  # seconds at a time, so that moves without end still let a page be drawn

Item = TypeVar("Item")

_ahead = 0
_clear = threading.Event()
_clear.set()


@contextmanager
def going_first() -> Iterator[None]:
    """Only on the sockets' loop."""
    global _ahead
    _ahead += 1
    _clear.clear()
    try:
        yield
    finally:
        _ahead -= 1
        if not _ahead:
            _clear.set()


def between_moves(items: Iterable[Item]) -> Iterator[Item]:
    for item in items:
        _give_way()
        yield item


@contextmanager
def querying_between_moves() -> Iterator[None]:
    def later(execute: Callable[..., Any], *query: Any) -> Any:
        _give_way()
        return execute(*query)

    with connection.execute_wrapper(later):
        yield


def _give_way() -> None:
    """Never in a transaction, whose lock the move may be waiting for."""
    if not _clear.is_set() and not connection.in_atomic_block:
        _clear.wait(LONGEST_WAIT)
