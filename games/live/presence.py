"""Sending each socket its presence patch: when someone comes or goes, and as time passes."""

from dataclasses import asdict
from datetime import datetime, timedelta
from functools import partial

from games import clock
from games.access.presence import IDLE, Presence, presence_in
from games.access.roles import Who
from games.live.audience import Gathering, Listener, drawn_for, encode
from games.live.database import in_database
from games.models import Room
from games.rooms.chat.selectors import last_chat_in
from games.rooms.presenters.presence import present_presence
from games.table.sql import whole_room
from games.web.refusals import NotSaved

SPACING = timedelta(milliseconds=10)  # between patches, for each socket past the first few
FEW = 20


async def push_presence(gathering: Gathering) -> None:
    """Tell a room who is there. Changes in a crowd or at a busy database go together."""
    now = clock.now()
    soonest = gathering.presence_at + (len(gathering.listeners) - FEW) * SPACING
    if len(gathering.listeners) > FEW and gathering.presence_at <= now < soonest:
        gathering.recheck_at = min(gathering.recheck_at or soonest, soonest)
        return
    if gathering.presence_wanted:
        return
    gathering.presence_wanted = True
    try:
        patches = await in_database(_draw_patches, gathering)
    except NotSaved:
        gathering.presence_wanted, gathering.recheck_at = False, now
        return
    for listener, text in patches:
        await listener.send(text)


async def note_move(gathering: Gathering) -> None:
    """End the wait for an idle mover, and start the wait for the next."""
    gathering.moved_at = clock.now()
    if gathering.anyone_idle:
        await push_presence(gathering)
    else:
        gathering.idle_at = gathering.moved_at + IDLE


def is_nearly_idle(gathering: Gathering) -> bool:
    """Whether the last move is old enough that a pick should be saved as a sign of life."""
    return not gathering.moved_at or clock.now() - gathering.moved_at > IDLE / 8


def is_due(gathering: Gathering, now: datetime) -> bool:
    return any(at and at <= now for at in (gathering.recheck_at, gathering.idle_at))


def _draw_patches(gathering: Gathering) -> list[tuple[Listener, str]]:
    """Draw each socket's patch. It runs in the database's thread, since offers may query."""
    gathering.presence_wanted = False
    if not (room := whole_room(gathering.room_id)):
        gathering.recheck_at = gathering.idle_at = None
        return []
    presence = presence_in(room)
    gathering.presence_at, gathering.recheck_at = presence.now, presence.next_longer_away
    gathering.idle_at = presence.next_idle
    gathering.anyone_idle = presence.keeps_waiting
    draw = partial(_draw, room, presence, last_chat_in(room))
    return drawn_for(list(gathering.listeners), draw, personal=True)


def _draw(room: Room, presence: Presence, last_line: int, who: Who) -> str:
    return encode(presence=asdict(present_presence(room, who, presence, last_line)))
