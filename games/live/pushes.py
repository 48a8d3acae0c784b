"""Telling this process's sockets what changed. Each thing is drawn once for each kind of reader."""

import asyncio
from contextlib import suppress

from games import signals
from games.live.audience import DrawnTable, Gathering, Listener, audience, drawn_for, encode
from games.live.database import in_database
from games.live.presence import note_move, push_presence
from games.models import Room
from games.rooms.chat.presenters import draw_line
from games.rooms.chat.selectors import find_line
from games.strategy.advice import Advice
from games.table.presenters.hints import advice_for, wants_advice
from games.table.presenters.table import draw_table
from games.table.sql import whole_room
from games.web.refusals import NotSaved


async def push(event: signals.Event) -> None:
    if isinstance(event, signals.RightsChanged):
        await _shut_out([one for one in audience.everyone() if one.viewer.who == event.person_id])
        return
    if not (gathering := audience.rooms.get(event.room_id)):
        return
    # Once the database is back, the pacer catches up whoever is behind.
    with suppress(NotSaved):
        match event:
            case signals.TableChanged():
                await push_table(gathering, event.room)
            case signals.PresenceChanged():
                await push_presence(gathering)
            case signals.LineAdded():
                await _push_line(gathering, event.line_id)
            case signals.DicePicked():
                text = encode(picked=event.places, at=event.version)
                for listener in list(gathering.listeners):
                    if listener.viewer.visit != event.visit:
                        await listener.send(text)
            case signals.LinkReplaced():
                await _shut_out(list(gathering.listeners))


async def push_table(gathering: Gathering, room: Room | None = None) -> None:
    """Send the room's table to each of its sockets that has an older one."""
    if room := room or await in_database(whole_room, gathering.room_id):
        advice = await advice_in(room)
        behind = [one for one in gathering.listeners if one.version < room.version]
        for listener, table in drawn_for(behind, lambda _who: drawn_table(room, advice)):
            await listener.show(table)
        await note_move(gathering)


async def advice_in(room: Room) -> Advice | None:
    """Work out the hint in a thread, since the first under new rules takes a fifth of a second."""
    return await asyncio.to_thread(advice_for, room.game) if wants_advice(room.game) else None


def drawn_table(room: Room, advice: Advice | None) -> DrawnTable:
    mover = room.playing and room.playing.mover
    text = encode(version=room.version, html=draw_table(room, advice))
    movers = room.holders.hands(mover.seat) if mover else []
    return DrawnTable(room.version, room.turn_version, movers, text)


async def _push_line(gathering: Gathering, line_id: int) -> None:
    if line := await in_database(find_line, line_id):
        members = [one for one in gathering.listeners if one.viewer.member]
        for listener, html in drawn_for(members, lambda _who: draw_line(line)):
            await listener.send(encode(chat=line.pk, line=html))


async def _shut_out(listeners: list[Listener]) -> None:
    for listener in listeners:
        await listener.lose_rights()
