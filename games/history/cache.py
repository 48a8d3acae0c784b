"""Caching what the worker has made of finished games, under a key of all that it was made from.

Nothing is ever told to forget: a change makes another key, and an upgrade another process.
"""

import hashlib
import pickle
import threading
import zlib
from collections.abc import Callable
from functools import partial
from typing import TypeVar, cast

from cachetools import LRUCache, cached
from django.conf import settings
from django.db.models import Model

from games.language.readers import Reader
from games.models import Game, Room
from games.web.long_work import in_worker

MOST_BYTES = 8_000_000

Made = TypeVar("Made")

memory: LRUCache[object, bytes] = LRUCache(MOST_BYTES, getsizeof=len)


def cached_for_game(make: Callable[..., Made], game: Game, *inputs: object) -> Made:
    """Return `make(game, *inputs)`, from the worker or, for a finished game, from memory.

    It is given no request, so it can show nothing that only a member may see.
    """
    if not game.finished:
        return in_worker(make, game, *inputs)
    players = [(_columns(player), player.colour, player.seat.bot) for player in game.lineup]
    return _cached_under((_columns(game), game.day_is_open, players), make, game, *inputs)


def cached_for_room(make: Callable[..., Made], room: Room, *inputs: object) -> Made:
    """Return `make(room, *inputs)`, which may read the room's seats and finished games.

    Those change only under `changing`, which raises `layout`, or by a move that ends the latest
    game or reopens it. So the key leaves out the moves of a game in play.
    """
    stands = room.pk, room.created, room.layout, None if room.playing else room.version
    return _cached_under(stands, make, room, *inputs)


def _cached_under(stands: object, make: Callable[..., Made], row: Model, *inputs: object) -> Made:
    if settings.DEBUG:  # The worker would not see that a template has been edited.
        return make(row, *inputs)
    sources = make.__module__, make.__qualname__, stands, Reader.now(), inputs
    key = hashlib.sha256(repr(sources).encode()).digest()
    return cast(Made, pickle.loads(zlib.decompress(_packed(key, partial(make, row, *inputs)))))


@cached(memory, key=lambda key, _job: key, lock=threading.Lock())
def _packed(_key: bytes, job: Callable[[], object]) -> bytes:
    return zlib.compress(pickle.dumps(in_worker(job)), 1)


def _columns(row: Model) -> list[object]:
    return [getattr(row, field.attname) for field in row._meta.concrete_fields]
