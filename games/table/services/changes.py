"""How a room changes: claim its next version, write, commit, and only then say so."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import F

from games.common.events import PresenceChanged, TableChanged, publish
from games.common.refusals import Refused, Stale, reason
from games.common.room_lookup import rooms
from games.models import Room
from games.rules.reasons import IllegalMove

_NEXT = F("version") + 1


class AlreadyDone(Exception):
    """Raised within `changing` by a request that came twice. It rolls back, and is no error."""


@contextmanager
def moving(code: str, seen: int) -> Iterator[Room]:
    """A move, made only if the turn still stands as it did at the version that its sender saw."""
    with _refusing(), transaction.atomic():
        current = Room.objects.filter(code=code, turn_version__lte=seen, version__gte=seen)
        if not current.update(version=_NEXT, turn_version=_NEXT):
            raise Stale
        room = rooms().get(code=code)
        yield room
        publish(TableChanged(room.pk, room.version, room))


@contextmanager
def changing(room_id: int) -> Iterator[Room]:
    """Any other change. It waits its turn, then works on the room as it then is."""
    with suppress(AlreadyDone), _refusing(), transaction.atomic():
        if not Room.objects.filter(pk=room_id).update(version=_NEXT, layout=F("layout") + 1):
            raise Stale
        room = rooms().get(pk=room_id)
        before = _turn_in(room)
        yield room
        if _turn_in(room) != before:
            Room.objects.filter(pk=room_id).update(turn_version=room.version)
        publish(TableChanged(room.pk, room.version))
        publish(PresenceChanged(room.pk))


def _turn_in(room: Room) -> object:
    """All that a move was chosen for. What leaves this alone makes nobody's move stale."""
    game = room.game
    return game and (game.pk, game.state.turns, game.mover, game.mover and game.mover.bot)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except IllegalMove as refusal:
        raise Refused(reason(refusal)) from refusal
