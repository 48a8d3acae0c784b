"""How a room changes: claim its next version, write, commit, and only then say so."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import F

from games.common.events import TableChanged, publish
from games.common.refusals import Refused, Stale, reason
from games.common.room_lookup import rooms
from games.models import Room
from games.rules.reasons import IllegalMove


class AlreadyDone(Exception):
    """Raised within `changing` by a request that came twice. It rolls back, and is no error."""


@contextmanager
def moving(code: str, seen: int) -> Iterator[Room]:
    """A move, made only if the room still stands at the version that its sender saw."""
    with _refusing(), transaction.atomic():
        if not Room.objects.filter(code=code, version=seen).update(version=seen + 1):
            raise Stale
        room = rooms().get(code=code)
        yield room
        publish(TableChanged(room.pk, room.version, room))


@contextmanager
def changing(room_id: int) -> Iterator[Room]:
    """Any other change. It waits its turn, then works on the room as it then is."""
    with suppress(AlreadyDone), _refusing(), transaction.atomic():
        if not Room.objects.filter(pk=room_id).update(
            version=F("version") + 1, layout=F("layout") + 1
        ):
            raise Stale
        room = rooms().get(pk=room_id)
        yield room
        publish(TableChanged(room.pk, room.version))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except IllegalMove as refusal:
        raise Refused(reason(refusal)) from refusal
