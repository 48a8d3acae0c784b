from games.models import ChatLine, Room

CHAT_SHOWN = 100


def chat_in(room: Room) -> list[ChatLine]:
    return list(room.chat.select_related("seat", "other").order_by("-pk")[:CHAT_SHOWN])[::-1]


def last_chat_in(room: Room) -> int:
    return room.chat.values_list("pk", flat=True).last() or 0


def find_line(line_id: int) -> ChatLine | None:
    return ChatLine.objects.select_related("room", "seat", "other").filter(pk=line_id).first()
