"""One browser's socket to one room."""

import json
import time
from contextlib import suppress
from typing import Any

from channels.consumer import get_handler_name
from channels.generic.websocket import AsyncWebsocketConsumer
from django.conf import settings
from django.utils import translation
from django.utils.translation import gettext as _
from redis import RedisError

from games.common import broadcast, numbers
from games.common.broadcast import Event
from games.common.refusals import Malformed, NotSaved, Refused, TooMany
from games.common.room_lookup import rooms
from games.live.admission import Viewer, admit, denial
from games.live.database import in_database
from games.rooms.services import visits
from games.rules.scoring import DICE
from games.table.forms import read_sent_move
from games.table.presenters.push import pick_event, table_event
from games.table.services import play

MOST_LAG = 100  # versions that a page may be behind
MOST_MESSAGES = 600  # in each window
WINDOW = 10  # seconds
RIGHTS_CHANGED, LAGGING, TOO_FAST = 4000, 4001, 4002  # close codes

# This process's open sockets, by their visit.
sockets: dict[int, "RoomSocket"] = {}


def current_table(room_id: int) -> Event | None:
    room = rooms().filter(pk=room_id).first()
    return table_event(room) if room else None


class RoomSocket(AsyncWebsocketConsumer):
    viewer: Viewer
    visit = 0
    version = 0  # of the last table sent
    moving = False  # whether that table waits for this viewer
    window_ends = 0.0
    messages = 0

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        try:
            await super().__call__(scope, receive, send)
        except RedisError:
            await send(denial(503, _("Live updates are down. The page polls until they are back.")))
        finally:
            # However the socket ended, its visit must stop being renewed.
            if sockets.pop(self.visit, None):
                with suppress(NotSaved):
                    await in_database(visits.disconnect, self.visit)

    async def dispatch(self, message: dict[str, Any]) -> None:
        """The stock method also waits for the database thread, which most events never need."""
        await getattr(self, get_handler_name(message))(message)

    async def connect(self) -> None:
        try:
            self.viewer = viewer = await in_database(admit, self.scope)
            self.visit, sockets[viewer.visit] = viewer.visit, self
            translation.activate(viewer.language)
            numbers.separator.set(viewer.separator)
            self.groups = [broadcast.room_group(viewer.room_id)]
            if viewer.who:
                self.groups.append(broadcast.person_group(viewer.who))
            for group in self.groups:
                await self.channel_layer.group_add(group, self.channel_name)
            await self.accept()
            await self.send_table()
            await in_database(visits.apply_presence, viewer.room_id)
        except Refused as refusal:
            await self.base_send(denial(refusal.status, str(refusal)))

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        try:
            self._count_message()
            match data := _read(text_data):
                case {"do": "ping"}:
                    await self._heartbeat(data.get("version"))
                case {"do": "pick"}:
                    self._pick(data.get("version"), data.get("picked"))
                case _:
                    viewer, asked = self.viewer, read_sent_move(data)
                    await in_database(play.make_move, code=viewer.code, who=viewer.who, **asked)
        except Refused as refusal:
            await self.send(json.dumps({"error": str(refusal)}))
            if isinstance(refusal, TooMany):
                await self.close(TOO_FAST)
            elif not isinstance(refusal, NotSaved):
                await self.send_table()

    async def send_table(self) -> None:
        with suppress(NotSaved):
            if event := await in_database(current_table, self.viewer.room_id):
                await self._show(event)
            else:
                await self.close(RIGHTS_CHANGED)

    async def table_changed(self, event: Event) -> None:
        if event["version"] <= self.version:
            return
        if event["language"] == self.viewer.language:
            await self._show(event)
        else:
            await self.send_table()

    async def for_all(self, event: Event) -> None:
        await self.send(event["text"])

    async def for_members(self, event: Event) -> None:
        if self.viewer.member:
            await self.send(event["text"])

    async def rights_changed(self, event: Event) -> None:
        self.viewer.who, self.viewer.member, self.moving = None, False, False
        await self.close(RIGHTS_CHANGED)

    async def _show(self, event: Event) -> None:
        self.version = event["version"]
        self.moving = event["mover"] is not None and event["mover"] == self.viewer.who
        await self.send(numbers.for_reader(event["text"], self.viewer.separator))

    async def _heartbeat(self, seen: object) -> None:
        if type(seen) is int and seen < self.version - MOST_LAG:
            await self.close(LAGGING)
        else:
            await self.send('{"pong": true}')

    def _pick(self, version: object, picked: object) -> None:
        if self.moving and version == self.version and isinstance(picked, list):
            places = [place for place in range(DICE) if place in picked]
            broadcast.to_room(self.viewer.room_id, pick_event(self.version, places))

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
