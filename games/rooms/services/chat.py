"""A room's chat. It travels outside the room's version, and only to members."""

from games.common import access
from games.common.access import Who
from games.common.events import LineAdded, publish
from games.common.limits import Limit
from games.models import ChatLine, Room


def say(*, room: Room, who: Who, text: str) -> None:
    seat = access.require_member(room, who)[0]
    Limit.CHAT.spend(who)
    line = ChatLine.objects.create(room=room, seat=seat, author_id=who, text=text)
    publish(LineAdded(room.pk, line.pk))
