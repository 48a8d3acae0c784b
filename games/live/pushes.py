"""Telling this process's sockets what changed. Each thing is drawn once for each kind of reader."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from typing import TypeVar

from games.common import events
from games.common.access import Who
from games.common.presence import Presence, presence_in
from games.common.refusals import NotSaved
from games.common.room_lookup import whole_room
from games.live.audience import DrawnTable, Listener, audience, encode
from games.live.database import in_database
from games.models import Room
from games.rooms.presenters.chat import draw_line
from games.rooms.presenters.presence import present_presence
from games.rooms.selectors import find_line
from games.table.presenters.table import draw_table

Drawn = TypeVar("Drawn")

_presence_wanted: set[int] = set()  # rooms whose presence is about to be read


async def push(event: events.Event) -> None:
    if isinstance(event, events.RightsChanged):
        await _shut_out(one for one in audience.everyone() if one.viewer.who == event.person_id)
        return
    if not (listeners := audience.in_room(event.room_id)):
        return
    # Once the database is back, the pacer catches up whoever is behind.
    with suppress(NotSaved):
        match event:
            case events.TableChanged():
                await push_table(event.room_id, event.room)
            case events.PresenceChanged():
                await _push_presence(event.room_id)
            case events.LineAdded():
                await _push_line(event.room_id, event.line_id)
            case events.DicePicked():
                text = encode(picked=event.places, at=event.version)
                for listener in listeners:
                    await listener.send(text)
            case events.LinkReplaced():
                await _shut_out(listeners)


async def push_table(room_id: int, room: Room | None = None) -> None:
    """To those who have not had it."""
    if room := room or await in_database(whole_room, room_id):
        behind = [one for one in audience.in_room(room_id) if one.version < room.version]
        for listener, table in _drawn_for(behind, lambda _who: drawn_table(room)):
            await listener.show(table)


def drawn_table(room: Room) -> DrawnTable:
    mover = room.playing and room.playing.mover
    text = encode(version=room.version, html=draw_table(room))
    return DrawnTable(room.version, mover.person_id if mover else None, text)


async def _push_presence(room_id: int) -> None:
    """Those who come while the database is busy are told of together."""
    if room_id in _presence_wanted:
        return
    _presence_wanted.add(room_id)
    try:
        room, presence = await in_database(_read_presence, room_id)
    except NotSaved:
        _presence_wanted.discard(room_id)
        raise
    if room:
        draw = partial(_presence_patch, room, presence)
        for listener, text in _drawn_for(audience.in_room(room_id), draw, personal=True):
            await listener.send(text)


def _read_presence(room_id: int) -> tuple[Room | None, Presence]:
    _presence_wanted.discard(room_id)
    return whole_room(room_id), presence_in(room_id)


def _presence_patch(room: Room, presence: Presence, who: Who) -> str:
    return encode(presence=asdict(present_presence(room, who, presence)))


async def _push_line(room_id: int, line_id: int) -> None:
    if line := await in_database(find_line, line_id):
        members = [one for one in audience.in_room(room_id) if one.viewer.member]
        for listener, html in _drawn_for(members, lambda _who: draw_line(line)):
            await listener.send(encode(chat=line.pk, line=html))


async def _shut_out(listeners: Iterable[Listener]) -> None:
    for listener in listeners:
        await listener.lose_rights()


def _drawn_for(
    listeners: list[Listener], draw: Callable[[Who], Drawn], *, personal: bool = False
) -> list[tuple[Listener, Drawn]]:
    """Draw once for all who read alike and, if it is `personal`, once for each member."""
    alike: dict[Hashable, list[Listener]] = defaultdict(list)
    for listener in listeners:
        viewer = listener.viewer
        alike[viewer.reader, viewer.who if personal and viewer.member else None].append(listener)
    drawn = []
    for group in alike.values():
        viewer = group[0].viewer
        with viewer.reader.reading():
            one = draw(viewer.who if personal and viewer.member else None)
        drawn += [(listener, one) for listener in group]
    return drawn
