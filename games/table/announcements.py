"""What the site says in a room's chat. It is stored as a kind and its details, not as words."""

from typing import Any

from games.models import ChatLine, Seat
from games.signals import LineAdded, publish

LINES_KEPT = 1000  # in a room; its page shows a tenth of them


def announce(
    seat: Seat,
    kind: ChatLine.Kind,
    details: dict[str, Any] | None = None,
    *,
    other: Seat | None = None,
) -> None:
    add_line(ChatLine(room_id=seat.room_id, seat=seat, kind=kind, details=details, other=other))


def add_line(line: ChatLine) -> None:
    """Anyone's. The room's oldest make way for it."""
    latest_first = ChatLine.objects.filter(room=line.room_id).order_by("-pk")
    ChatLine.objects.filter(pk__in=latest_first.values("pk")[LINES_KEPT - 1 :]).delete()
    line.save()
    publish(LineAdded(line.room_id, line.pk))
