"""What a service says has changed. `games.live` hears it, and tells the browsers."""

from dataclasses import dataclass, field

from django.db import transaction
from django.dispatch import Signal

from games.models import Room


@dataclass(frozen=True)
class TableChanged:
    room_id: int
    version: int
    # The room as a move left it, to be drawn once and then dropped. Nobody may change it.
    # Reading it again would make a move cost a third more.
    room: Room | None = field(default=None, compare=False)


@dataclass(frozen=True)
class DicePicked:
    room_id: int
    version: int
    places: list[int]
    visit: int | None = None  # of the socket that picked them, which needs no telling


@dataclass(frozen=True)
class PresenceChanged:
    room_id: int


@dataclass(frozen=True)
class LineAdded:
    room_id: int
    line_id: int


@dataclass(frozen=True)
class LinkReplaced:
    room_id: int


@dataclass(frozen=True)
class RightsChanged:
    """A person's sockets must close. Each page then reconnects, as whoever it now is."""

    person_id: int


Event = TableChanged | DicePicked | PresenceChanged | LineAdded | LinkReplaced | RightsChanged

happened = Signal()
game_finished = Signal()  # for this process's reviewer; no browser hears of it
# Sent within the transaction, in a room that is `subscribed`, so that a notice is saved with it.
turn_changed = Signal()
nudged = Signal()
passed_over = Signal()  # A turn ran out, or a bot now plays for someone.
hall_changed = Signal()  # within the transaction, so that an event's tables change with it
claimed = Signal()  # within the transaction too, in any room


def publish(event: Event) -> None:
    """Only once the change is committed, and a listener that fails cannot unsay it."""
    transaction.on_commit(lambda: happened.send_robust(None, event=event))


def publish_finish() -> None:
    transaction.on_commit(lambda: game_finished.send_robust(None))
