"""A room's chat. It travels outside the room's version, and only to members."""

from games.access import access
from games.access.access import Who
from games.models import ChatLine, Room
from games.table.announcements import add_line
from games.web.limits import Limit


def say(*, room: Room, who: Who, text: str, seat_id: int | None = None) -> None:
    """A shared device speaks as the seat that it names, or else as whoever has it to move."""
    held = access.require_member(room, who)
    mover = room.playing and room.playing.mover
    wanted = seat_id or (mover and mover.seat_id)
    seat = next((seat for seat in held if seat.pk == wanted), held[0])
    Limit.CHAT.spend(who)
    add_line(ChatLine(room=room, seat=seat, author_id=who, text=text))
