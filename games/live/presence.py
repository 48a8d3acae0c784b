"""Sending each socket its presence patch: when someone comes or goes, and as time passes."""

from dataclasses import asdict
from datetime import datetime

from games import clock
from games.common.access import Who
from games.common.presence import IDLE, presence_in
from games.common.refusals import NotSaved
from games.common.room_lookup import rooms
from games.live.audience import Gathering, Listener, drawn_for, encode
from games.live.database import in_database
from games.rooms.presenters.presence import present_presence


async def push_presence(gathering: Gathering) -> None:
    """Those who come while the database is busy are told of together."""
    if gathering.presence_wanted:
        return
    gathering.presence_wanted = True
    try:
        patches = await in_database(_draw_patches, gathering)
    except NotSaved:
        gathering.presence_wanted, gathering.recheck_at = False, clock.now()
        return
    for listener, text in patches:
        await listener.send(text)


async def note_move(gathering: Gathering) -> None:
    """A move ends the wait for an idle mover, and starts the wait for the next."""
    gathering.moved_at = clock.now()
    if gathering.anyone_idle:
        await push_presence(gathering)
    else:
        deadline = gathering.moved_at + IDLE
        gathering.recheck_at = min(gathering.recheck_at or deadline, deadline)


def is_nearly_idle(gathering: Gathering) -> bool:
    """Most picks come soon after their roll, and need not be written down as a sign of life."""
    return not gathering.moved_at or clock.now() - gathering.moved_at > IDLE / 8


def is_due(gathering: Gathering, now: datetime) -> bool:
    return gathering.recheck_at is not None and gathering.recheck_at <= now


def _draw_patches(gathering: Gathering) -> list[tuple[Listener, str]]:
    """In the database's thread, since what someone is offered may take a query."""
    gathering.presence_wanted = False
    room = rooms().filter(pk=gathering.room_id).first()
    if not room:
        gathering.recheck_at = None
        return []
    presence = presence_in(room)
    gathering.recheck_at = presence.next_change
    gathering.anyone_idle = any(map(presence.idle, presence.idle_from))

    def draw(who: Who) -> str:
        return encode(presence=asdict(present_presence(room, who, presence)))

    return drawn_for(list(gathering.listeners), draw, personal=True)
