"""The kinds of work that wait in separate queues when the server is busy. See `live/doors.py`."""

from collections.abc import Callable
from enum import Enum, unique
from typing import Any, TypeVar

from django.conf import settings
from django.urls import Resolver404, resolve

View = TypeVar("View", bound=Callable[..., Any])


@unique
class Door(Enum):
    """How many may be inside at once, and how many may wait. Decorate a view with its door."""

    QUICK = (8, 1000)  # moves, the health check and static files
    PAGES = (3, 300)  # every view that names no door
    POLLS = (1, 50)  # what a page asks for by itself, in place of a socket
    SLOW = (6, 50)  # views that wait for a worker
    IMPORTS = (1, 2)  # the only one that takes a large request
    SOCKETS = (1, 2000)  # handshakes

    def __init__(self, width: int, most_waiting: int) -> None:
        self.width, self.most_waiting = width, most_waiting

    @property
    def most_bytes(self) -> int:
        return int(settings.MOST_UPLOAD_BYTES if self is Door.IMPORTS else settings.MOST_FORM_BYTES)

    def __call__(self, view: View) -> View:
        view.door = self  # type: ignore[attr-defined]
        return view


def door_to(path: str) -> Door:
    """Return the door that a path's view names. A path with no view is a static file, or a 404."""
    try:
        return getattr(resolve(path).func, "door", Door.PAGES)
    except Resolver404:
        return Door.QUICK
