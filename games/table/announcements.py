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


def announce_again(seat: Seat, kind: ChatLine.Kind) -> None:
    """Announce something that may come many times in a row, in one line that counts them."""
    last = ChatLine.objects.filter(room=seat.room_id).last()
    if not last or (last.seat_id, last.kind) != (seat.pk, kind):
        announce(seat, kind)
        return
    earlier = last.details or {"times": 1, "first": last.pk}
    announce(seat, kind, earlier | {"times": earlier["times"] + 1})
    last.delete()


def add_line(line: ChatLine) -> None:
    """Save a line and push it. The room's oldest make way for it."""
    latest_first = ChatLine.objects.filter(room=line.room_id).order_by("-pk")
    ChatLine.objects.filter(pk__in=latest_first.values("pk")[LINES_KEPT - 1 :]).delete()
    line.save()
    publish(LineAdded(line.room_id, line.pk))
