"""What a room's sockets are sent. Each event is rendered once, whoever reads it."""

import json
from collections.abc import Collection

from django.template.loader import render_to_string
from django.utils.translation import get_language

from games import clock
from games.common import odds
from games.common.broadcast import Event
from games.common.numbers import ANY_SEPARATOR, separated_by
from games.common.presence import Presence
from games.models import ChatLine, Game, Room
from games.table.presenters.controls import present_controls, present_pad
from games.table.presenters.hints import present_hint
from games.table.presenters.table import View, present_seat, present_table


def live_table(
    room: Room, *, yours: Collection[int] = (), away: Collection[int] = (), mine: bool = False
) -> str:
    """The room's table. A push leaves the viewer's part out, and the page switches it on."""
    game = room.game
    view: View
    if game:
        view = present_table(game, game.state, game.recent) | _play(game)
    else:
        view = {"seats": [present_seat(seat) for seat in room.next_lineup], "mood": "lobby"}
    for seat in view["seats"] if yours or away else ():
        seat["yours"], seat["away"] = int(seat["id"]) in yours, int(seat["id"]) in away
    view |= {"version": str(room.version), "layout": layout_of(room), "mine": mine}
    return render_to_string("table/live.html", view)


def layout_of(room: Room) -> str:
    """Changes whenever the page around the table must."""
    return f"{room.layout}{'' if room.playing else '-between'}"


def table_event(room: Room) -> Event:
    with separated_by(ANY_SEPARATOR):
        html = live_table(room)
    mover = room.playing and room.playing.mover
    return {
        "type": "table.changed",
        "version": room.version,
        "mover": mover.person_id if mover else None,
        "language": get_language(),
        "text": _encode(version=room.version, html=html),
    }


def presence_stamp(room: Room, presence: Presence) -> str:
    """Changes whenever someone comes or goes."""
    here = ".".join(str(seat.pk) for seat in room.roster if presence.here(seat.person_id))
    return f"{here}+{onlookers(room, presence)}"


def onlookers(room: Room, presence: Presence) -> int:
    return presence.unknown + len(presence.people - {seat.person_id for seat in room.roster})


def presence_event(room: Room, presence: Presence) -> Event:
    return {"type": "for.all", "text": _encode(presence=presence_stamp(room, presence))}


def pick_event(version: int, picked: list[int]) -> Event:
    """The places of the dice that the mover has lifted."""
    return {"type": "for.all", "text": _encode(picked=picked, at=version)}


def chat_event(line: ChatLine) -> Event:
    html = render_to_string("rooms/chat_line.html", {"line": line})
    return {"type": "for.members", "text": _encode(chat=line.pk, line=html)}


def _play(game: Game) -> View:
    view: View = {"move_count": str(game.move_count)}
    if game.real_dice:
        view["real_dice"] = True
    if not game.mover:
        return view | {"game_url": game.get_absolute_url()}
    if game.real_dice:
        return view | {"pad": present_pad(game.ruleset)}
    view["hints"] = game.hints
    if any(player.bot == "perfect" for player in game.lineup):
        view["unsolved"] = odds.library().table(game.ruleset) is None
    if game.mover.bot:
        return view
    view |= present_controls(game.state)
    if game.hints:
        view["hint"] = present_hint(game.state)
    if game.timer:
        left = (game.due - clock.now()).total_seconds() if game.due else game.time_left
        view["timer"] = {"left": str(max(0, round(left or 0))), "running": bool(game.due)}
    return view


def _encode(**message: object) -> str:
    return json.dumps(message, ensure_ascii=False)
