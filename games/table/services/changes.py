"""How a room changes: claim its next version, write, commit, and only then say so."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from django.db import transaction
from django.db.models import F

from games.access.room_lookup import rooms
from games.models import Holder, Room, Seat, Subscription
from games.rules.reasons import IllegalMove
from games.signals import PresenceChanged, TableChanged, hall_changed, publish, turn_changed
from games.table import sql
from games.table.services.credits import note_finish
from games.web.refusals import Refused, Stale, reason


class AlreadyDone(Exception):
    """Raised within `changing` by a request that came twice. It rolls back, and is no error."""


@contextmanager
def moving(code: str, seen: int) -> Iterator[Room]:
    """A move, made only if the turn still stands as it did at the version that its sender saw."""
    with _refusing(), transaction.atomic():
        if not (room := sql.whole_room_at(code) if sql.claim_turn(code, seen) else None):
            raise Stale
        before = room.subscribed and _turn_in(room)
        with _noting_a_finish(room):
            yield room
        if room.subscribed and _turn_in(room) != before:
            turn_changed.send(None, room=room, started=False)
        publish(TableChanged(room.pk, room.version, sql.with_sheet(room)))


@contextmanager
def changing(room_id: int) -> Iterator[Room]:
    """Any other change. It waits its turn, then works on the room as it then is."""
    with suppress(AlreadyDone), _refusing(), transaction.atomic():
        raised = {"version": F("version") + 1, "layout": F("layout") + 1}
        if not Room.objects.filter(pk=room_id).update(**raised):
            raise Stale
        room = rooms().get(pk=room_id)
        before, last_game = _turn_in(room), room.game_id
        with _noting_a_finish(room):
            yield room
        if room.part == Room.Part.HALL:
            hall_changed.send(None, hall=room)
        _note_subscribers(room)
        if _turn_in(room) != before:
            Room.objects.filter(pk=room_id).update(turn_version=room.version)
            if room.subscribed:
                turn_changed.send(None, room=room, started=room.game_id != last_game)
        publish(TableChanged(room.pk, room.version))
        publish(PresenceChanged(room.pk))


def change_all(room_ids: list[int], **values: object) -> None:
    """Set fields of many rooms at once, within a transaction, and have their pages drawn again."""
    found = Room.objects.filter(pk__in=room_ids)
    found.update(version=F("version") + 1, layout=F("layout") + 1, **values)
    for room_id, version in found.values_list("pk", "version"):
        publish(TableChanged(room_id, version))


def note_subscriber(person_id: int) -> None:
    """They have notices now, which the rooms where they play, or are about to, must know."""
    theirs = Seat.objects.taken().in_hands_of(person_id).values("room")
    unaware = Room.objects.filter(pk__in=theirs, subscribed=False, day=None, game__finished=None)
    for room_id in list(unaware.order_by("pk").values_list("pk", flat=True)):
        with suppress(Stale), changing(room_id):
            pass


def _note_subscribers(room: Room) -> None:
    if room.playing and room.kind.has_company:
        members = Holder.objects.of_members().filter(seat__room=room).values("person")
        subscribed = Subscription.objects.filter(person__in=members).exists()
        if subscribed != room.subscribed:
            room.subscribed = subscribed
            room.save(update_fields=["subscribed"])


def _turn_in(room: Room) -> object:
    """All that a move was chosen for. What leaves this alone makes nobody's move stale."""
    game = room.game
    return game and (game.pk, game.state.turns, game.mover, game.mover and game.mover.bot)


@contextmanager
def _noting_a_finish(room: Room) -> Iterator[None]:
    game = room.playing
    yield
    if game and game.finished:
        note_finish(room, game)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except IllegalMove as refusal:
        raise Refused(reason(refusal)) from refusal
