from django.db.models import Min

from games.access import roles
from games.access.roles import Who
from games.models import ChatLine, Holder, Room, Seat

CHAT_SHOWN = 100


def chat_in(room: Room, who: Who) -> list[ChatLine]:
    """Return the latest lines, of those from the time since this person became a member."""
    holds = Holder.objects.of_members().filter(seat__room=room, person=who)
    if (after := holds.aggregate(first=Min("chat_after"))["first"]) is None:
        return []
    lines = room.chat.filter(pk__gt=after).select_related("seat", "other")
    return list(lines.order_by("-pk")[:CHAT_SHOWN])[::-1]


def last_chat_in(room: Room) -> int:
    return room.chat.values_list("pk", flat=True).last() or 0


def find_line(line_id: int) -> ChatLine | None:
    return ChatLine.objects.select_related("room", "seat", "other").filter(pk=line_id).first()


def speaker_of(room: Room, who: Who) -> Seat | None:
    """Return whom a shared device speaks as: its mover, or else whoever spoke on it last."""
    voices = roles.voices_of(room, who)
    if len(voices) < 2:
        return next(iter(voices), None)
    mover = room.playing and room.playing.mover
    if mover and mover.seat in voices:
        return mover.seat
    last = room.chat.filter(author=who, seat__in=voices).last()
    return last.seat if last else voices[0]
