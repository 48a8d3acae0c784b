"""What the site says in a room's chat. It is stored as a kind, and worded for each reader."""

from games.common.events import LineAdded, publish
from games.models import ChatLine, Seat


def announce(seat: Seat, kind: ChatLine.Kind) -> None:
    line = ChatLine.objects.create(room_id=seat.room_id, seat=seat, kind=kind)
    publish(LineAdded(line.room_id, line.pk))
