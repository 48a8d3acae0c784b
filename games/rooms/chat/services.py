"""A room's chat. It travels outside the room's version, and only to members."""

from games.access import roles
from games.access.roles import Who
from games.models import ChatLine, Room
from games.rooms.chat.selectors import speaker_of
from games.table.announcements import add_line
from games.web.limits import Limit


def say(*, room: Room, who: Who, text: str, seat_id: int | None = None) -> None:
    """Add a line. A shared device may name the seat that it speaks as."""
    first = roles.require_member(room, who)
    named = next((seat for seat in roles.voices_of(room, who) if seat.pk == seat_id), None)
    Limit.CHAT.spend(who)
    seat = named or speaker_of(room, who) or first
    add_line(ChatLine(room=room, seat=seat, author_id=who, text=text))
