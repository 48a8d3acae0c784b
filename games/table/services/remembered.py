"""Each room as this process last knew it, which spares a move or a new socket its largest queries.

A room is taken out while a move is made, and put back only at the commit. It is used only if the
database confirms its version, so nothing that a move reads may change without raising that.
"""

from collections import OrderedDict
from copy import copy

from games.access.room_lookup import find_room, made_whole
from games.models import Room
from games.table.selectors import is_current
from games.table.timer.services import has_countdown

MOST_ROOMS = 2000

_rooms: OrderedDict[str, Room] = OrderedDict()


def keep(room: Room) -> None:
    _rooms[room.code] = room
    if len(_rooms) > MOST_ROOMS:
        _rooms.popitem(last=False)


def take(code: str) -> Room | None:
    """A copy, since its last move may still be being drawn."""
    if room := _rooms.pop(code, None):
        room = copy(room)
        # Assigning it would tie the two in a cycle, which only a long pause for garbage undoes.
        Room.game.field.set_cached_value(room, copy(room.game))
    return room


def recall(code: str) -> Room | None:
    """Only to be read. A countdown changes without the version, so its room is read afresh."""
    room = _rooms.get(code)
    usable = room and not (room.playing and has_countdown(room.playing))
    if room and usable and is_current(room):
        return room
    if room := find_room(code):
        keep(made_whole(room))
    return room
