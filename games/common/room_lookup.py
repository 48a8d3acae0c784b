"""Finding a room, by its id or by a code that it has or had."""

from django.db.models import QuerySet

from games.models import Room
from games.models.prepared import prepared


def rooms() -> QuerySet[Room]:
    """One query reads a room with its game, so that the two always agree."""
    return Room.objects.select_related("game")


def find_room(code: str) -> Room | None:
    return next(iter(_with_code(code)), None)


def room_with_id(room_id: int) -> Room | None:
    return next(iter(_with_id(room_id)), None)


def room_once_at(code: str) -> Room | None:
    return rooms().filter(old_links__code=code).first()


def whole_room(room_id: int) -> Room | None:
    room = room_with_id(room_id)
    return room and made_whole(room)


def made_whole(room: Room) -> Room:
    """With its seats and players read, so that it can be drawn where there is no database."""
    _seats, _players = room.roster, room.game and room.game.lineup
    return room


@prepared
def _with_code(code: str) -> QuerySet[Room]:
    return rooms().filter(code=code)


@prepared
def _with_id(room_id: int) -> QuerySet[Room]:
    return rooms().filter(pk=room_id)
