"""A room's chat. It travels outside the room's version, and only to members."""

from django.db import transaction

from games.common import access, broadcast
from games.common.access import Who
from games.common.limits import Limit
from games.models import ChatLine, Room, Seat
from games.table.presenters.push import chat_event


def say(*, room: Room, who: Who, text: str) -> None:
    seat = access.require_member(room, who)[0]
    Limit.CHAT.spend(who)
    _publish(ChatLine.objects.create(room=room, seat=seat, author_id=who, text=text))


def announce(seat: Seat, kind: ChatLine.Kind) -> None:
    _publish(ChatLine.objects.create(room_id=seat.room_id, seat=seat, kind=kind))


def _publish(line: ChatLine) -> None:
    transaction.on_commit(lambda: broadcast.to_room(line.room_id, chat_event(line)))
