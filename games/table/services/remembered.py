"""Each room as this process's last move left it, which spares the next move two queries.

A room is taken out while a move is made, and put back only at the commit. It is used only if the
database confirms its version, so nothing that a move reads may change without raising that.
"""

from collections import OrderedDict
from copy import copy

from games.models import Room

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
        room.game = copy(room.game)
    return room
