"""What is drawn of a finished game, kept in this process's memory under all that it was drawn from.

Nothing is ever told to forget: a change makes another key, and an upgrade another process.
"""

import hashlib
import pickle
import threading
import zlib
from collections import OrderedDict
from collections.abc import Callable
from typing import TypeVar, cast

from django.conf import settings
from django.db.models import Model
from django.utils.timezone import get_current_timezone_name

from games.language.readers import Reader
from games.models import Game

MOST_BYTES = 8_000_000

Drawn = TypeVar("Drawn")


class Shelf:
    """Bounded in bytes, where Django's caches count entries. What went longest unread goes."""

    def __init__(self) -> None:
        self._items: OrderedDict[bytes, bytes] = OrderedDict()
        self._lock = threading.Lock()
        self.size = 0

    def get(self, key: bytes) -> bytes | None:
        with self._lock:
            if key in self._items:
                self._items.move_to_end(key)
            return self._items.get(key)

    def put(self, key: bytes, item: bytes) -> None:
        with self._lock:
            self.size += len(item) - len(self._items.pop(key, b""))
            self._items[key] = item
            while self.size > MOST_BYTES:
                self.size -= len(self._items.popitem(last=False)[1])


shelf = Shelf()


def kept(draw: Callable[..., Drawn], game: Game, *inputs: object) -> Drawn:
    """`draw(game, *inputs)`. It is given no request, so it can show nothing that is a member's."""
    if not game.finished or settings.DEBUG:  # A template that is edited restarts nothing.
        return draw(game, *inputs)
    players = [(_columns(player), player.colour, player.seat.bot) for player in game.lineup]
    reader = Reader.now(), get_current_timezone_name()
    stands = _columns(game), game.day_is_open
    sources = draw.__module__, draw.__qualname__, stands, players, reader, inputs
    key = hashlib.sha256(repr(sources).encode()).digest()
    if item := shelf.get(key):
        return cast(Drawn, pickle.loads(zlib.decompress(item)))
    drawn = draw(game, *inputs)
    shelf.put(key, zlib.compress(pickle.dumps(drawn), 1))
    return drawn


def _columns(row: Model) -> list[object]:
    return [getattr(row, field.attname) for field in row._meta.concrete_fields]
