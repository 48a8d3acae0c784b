"""One browser's socket to one room."""

import json
import time
from contextlib import AsyncExitStack, suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils.translation import gettext as _

from games.live.admission import admit, denial
from games.live.audience import LAGGING, RIGHTS_CHANGED, TOO_FAST, Listener, audience, encode
from games.live.database import in_database
from games.live.hub import hub
from games.live.presence import is_nearly_idle
from games.live.pushes import advice_in, drawn_table
from games.rooms.services import visits
from games.rules.scoring import DICE
from games.signals import DicePicked
from games.table.forms import read_sent_move
from games.table.services import play
from games.table.sql import whole_room
from games.web.refusals import Malformed, NotSaved, Refused, TooMany, as_json

MOST_LAG = 100  # versions that a page may be behind
MOST_MESSAGES = 600  # in each window
WINDOW = 10  # seconds


class RoomSocket(AsyncWebsocketConsumer):
    channel_layer_alias = "none"  # The hub listens for the whole process.
    listener: Listener
    window_ends = 0.0
    messages = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with AsyncExitStack() as self.on_leaving:
            await super().__call__(scope, receive, send)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """Call the handler at once. The stock method first waits for the database thread."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            viewer = await in_database(admit, self.scope)
            # However the socket ends, its visit must end too.
            self.on_leaving.callback(audience.ended_visits.append, viewer.visit)
            viewer.reader.activate()
            await self.accept()
            self.listener = Listener(viewer, self.base_send)
            audience.add(self.listener)
            self.on_leaving.callback(audience.remove, self.listener)
            await self._send_table()  # read only now, so that no change falls in between
            audience.arrivals.add(viewer.room_id)
        except Refused as refusal:
            await self.base_send(denial(refusal.status, str(refusal)))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            self._count_message()
            match data := _read(text_data):
                case {"do": "ping"}:
                    await self._heartbeat(data.get("version"))
                case {"do": "pick"}:
                    by_hand = data.get("by_hand") is not False
                    await self._pick(data.get("version"), data.get("picked"), by_hand=by_hand)
                case {"do": "look"}:
                    await self._look(hidden=data.get("hidden") is True)
                case _:
                    viewer, asked = self.listener.viewer, read_sent_move(data)
                    await in_database(play.make_move, code=viewer.code, who=viewer.who, **asked)
        except Refused as refusal:
            await self.send(encode(**as_json(refusal)))
            if isinstance(refusal, TooMany):
                await self.close(TOO_FAST)
            elif not isinstance(refusal, NotSaved):
                await self._send_table()

    async def _send_table(self) -> None:
        with suppress(NotSaved):
            room = await in_database(whole_room, self.listener.viewer.room_id)
            if not room:
                await self.close(RIGHTS_CHANGED)
                return
            advice = await advice_in(room)
            if room.version >= self.listener.version:
                await self.listener.show(drawn_table(room, advice))

    async def _heartbeat(self, seen: object) -> None:
        if type(seen) is int and seen < self.listener.version - MOST_LAG:
            await self.close(LAGGING)
        else:
            await self.send('{"pong": true}')

    async def _pick(self, version: object, picked: object, *, by_hand: bool) -> None:
        """Pass on the mover's picked dice. A page also repeats them by itself, for newcomers."""
        listener, viewer = self.listener, self.listener.viewer
        if not (listener.moving_since and type(version) is int and isinstance(picked, list)):
            return
        if listener.moving_since <= version <= listener.version:
            places = [place for place in range(DICE) if place in picked]
            hub.tell(DicePicked(viewer.room_id, version, places, viewer.visit))
            if by_hand and is_nearly_idle(audience.rooms[viewer.room_id]):
                await in_database(visits.note_activity, room_id=viewer.room_id, who=viewer.who)

    async def _look(self, *, hidden: bool) -> None:
        viewer = self.listener.viewer
        await in_database(
            visits.set_hidden,
            room_id=viewer.room_id,
            who=viewer.who,
            visit_id=viewer.visit,
            hidden=hidden,
        )

    def _count_message(self) -> None:
        now = time.monotonic()
        if now > self.window_ends:
            self.window_ends, self.messages = now + WINDOW, 0
        self.messages += 1
        if settings.RATE_LIMITS and self.messages > MOST_MESSAGES:
            raise TooMany(_("That is too many messages at once."))


def _read(text: str | None) -> dict[str, Any]:
    with suppress(ValueError, RecursionError):
        if isinstance(data := json.loads(text or ""), dict):
            return data
    raise Malformed(_("A message must be a JSON object."))
