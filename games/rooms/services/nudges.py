"""Reminding the mover that the others are waiting."""

from games.access import game_rights, roles
from games.access.presence import presence_in
from games.access.roles import Who
from games.models import ChatLine, Subscription
from games.signals import nudged
from games.table.announcements import announce
from games.table.services.changes import changing


def nudge(*, room_id: int, who: Who) -> None:
    with changing(room_id) as room:
        own, presence = roles.require_member(room, who), presence_in(room)
        mover = game_rights.require_game(room).mover
        assert mover
        game_rights.check_nudge(room, who, presence, mover.seat)
        mover.nudged = presence.now
        mover.save(update_fields=["nudged"])
        phones = Subscription.objects.in_room(room.pk)
        awaited = room.holders.awaited(mover.seat)
        reached = any(map(presence.attends, awaited)) or phones.filter(person__in=awaited).exists()
        announce(own, ChatLine.Kind.NUDGED, {"reached": reached}, other=mover.seat)
        if room.subscribed:
            nudged.send(None, room=room, nudger=own)
