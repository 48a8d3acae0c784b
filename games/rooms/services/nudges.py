"""Reminding the mover that the others are waiting."""

from games.access import access
from games.access.access import Who
from games.access.presence import presence_in
from games.models import ChatLine
from games.signals import nudged
from games.table.announcements import announce
from games.table.services.changes import changing


def nudge(*, room_id: int, who: Who) -> None:
    with changing(room_id) as room:
        own, presence = access.require_member(room, who)[0], presence_in(room)
        mover = access.require_game(room).mover
        assert mover
        access.require_nudger(room, who, presence, mover.seat)
        mover.nudged = presence.now
        mover.save(update_fields=["nudged"])
        announce(own, ChatLine.Kind.NUDGED, other=mover.seat)
        if room.subscribed:
            nudged.send(None, room=room, nudger=own)
