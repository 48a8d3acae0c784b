"""How a room changes: claim its next version, write, commit, and only then tell everyone."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from django.db import transaction
from django.db.models import F

from games.common import broadcast
from games.common.refusals import Refused, Stale, reason
from games.common.room_lookup import rooms
from games.models import Room
from games.rules.reasons import IllegalMove
from games.table.presenters.push import table_event
from games.table.services import rows

ROOMS_REMEMBERED = 2000

# Each room as this process last saved it, so that its next move needs no read. An entry is used
# only when the database confirms its version, and is taken out while it is being changed.
_remembered: dict[str, Room] = {}


class AlreadyDone(Exception):
    """Raised within `changing` by a request that came twice. It rolls back, and is no error."""


@contextmanager
def moving(code: str, seen: int) -> Iterator[Room]:
    """A move, made only if the room still stands at the version that its sender saw."""
    with _refusing(), transaction.atomic():
        if not rows.update(Room, {"code": code, "version": seen}, version=seen + 1):
            raise Stale
        room = _remembered.pop(code, None)
        if not room or room.version != seen:
            room = rooms().get(code=code)
        room.version = seen + 1
        yield room
    _publish(room)


@contextmanager
def changing(room_id: int) -> Iterator[Room]:
    """Any other change. It waits its turn, then works on the room as it then is."""
    with suppress(AlreadyDone), _refusing(), transaction.atomic():
        if not Room.objects.filter(pk=room_id).update(
            version=F("version") + 1, layout=F("layout") + 1
        ):
            raise Stale
        yield rooms().get(pk=room_id)
        transaction.on_commit(partial(_publish_afresh, room_id), robust=True)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except IllegalMove as refusal:
        raise Refused(reason(refusal)) from refusal


def _publish_afresh(room_id: int) -> None:
    if room := rooms().filter(pk=room_id).first():
        _publish(room)


def _publish(room: Room) -> None:
    broadcast.to_room(room.pk, table_event(room))
    _remembered[room.code] = room
    if len(_remembered) > ROOMS_REMEMBERED:
        with suppress(RuntimeError):  # another thread got there first
            _remembered.pop(next(iter(_remembered)), None)
