from django.db.models import QuerySet

from games.models import ChatLine, Room
from games.models.prepared import prepared

CHAT_SHOWN = 100


def chat_in(room: Room) -> list[ChatLine]:
    return list(room.chat.select_related("seat", "other").order_by("-pk")[:CHAT_SHOWN])[::-1]


def last_chat_in(room: Room) -> int:
    return next(iter(_last_line(room.pk)), 0)


@prepared
def _last_line(room_id: int) -> QuerySet[ChatLine, int]:
    return ChatLine.objects.filter(room=room_id).order_by("-pk").values_list("pk", flat=True)[:1]


def find_line(line_id: int) -> ChatLine | None:
    return ChatLine.objects.select_related("room", "seat", "other").filter(pk=line_id).first()
