"""Bounding the work in flight, so that a crowd waits outside and moves go on.

Django gives each request a thread, and all of them share the interpreter with the sockets. So each
kind of work has a door that lets in a few at a time. Whoever stops waiting costs nothing more.
"""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest

from games.language.readers import Reader
from games.live.admission import denial
from games.web.doors import Door, door_to
from games.web.errors import refusal_page
from games.web.refusals import Busy, Refused, TooLarge

Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
App = Callable[[Any, Receive, Send], Awaitable[None]]

PATIENCE = 8  # seconds; a page gives up after ten
CROWD = 20  # So many sockets waiting to open are a reason to turn polls away.


class Queue:
    """Those who wait at one door."""

    def __init__(self, door: Door) -> None:
        self._places = asyncio.Semaphore(door.width)
        self._most_waiting = door.most_waiting
        self.waiting = 0

    @asynccontextmanager
    async def passing(self, receive: Receive) -> AsyncIterator[None]:
        """Hold a place inside. Raises `Busy` if none comes in time, or the client leaves."""
        if self._places.locked():
            await self._wait(receive)
        else:
            await self._places.acquire()
        try:
            yield
        finally:
            self._places.release()

    async def _wait(self, receive: Receive) -> None:
        if self.waiting >= self._most_waiting:
            raise Busy
        self.waiting += 1
        place = asyncio.ensure_future(self._places.acquire())
        gone = asyncio.ensure_future(receive())  # The request is read, so this can only be goodbye.
        admitted = False
        try:
            await asyncio.wait([place, gone], timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
            admitted = place.done() and not gone.done()
        finally:
            self.waiting -= 1
            gone.cancel()
            if not place.cancel() and not admitted:
                self._places.release()
        if not admitted:
            raise Busy


class Doors:
    """ASGI middleware that reads each request whole, and then has it wait at its door."""

    def __init__(self, app: App) -> None:
        self.app = app
        self._queues = {door: Queue(door) for door in Door}

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        heard = deque([await receive()])
        while heard[-1].get("more_body"):
            heard.append(await receive())

        async def receive_again() -> Any:
            return heard.popleft() if heard else await receive()

        if scope["type"] == "websocket":
            await self._open_socket(scope, receive, receive_again, send)
        elif sum(len(part.get("body", "")) for part in heard) > door_to(scope["path"]).most_bytes:
            await _turn_away(scope, send, TooLarge)
        else:
            await self._serve(scope, receive, receive_again, send)

    async def _open_socket(self, scope: Any, receive: Receive, again: Receive, send: Send) -> None:
        async with AsyncExitStack() as inside:
            try:
                await inside.enter_async_context(self._queues[Door.SOCKETS].passing(receive))
            except Busy as busy:
                await send(denial(busy.status, str(busy)))
                return

            asked = False

            async def leave_once_open() -> Any:
                """Leave the door once the socket is open, when it asks for a second message."""
                nonlocal asked
                if asked:
                    await inside.aclose()
                asked = True
                return await again()

            await self.app(scope, leave_once_open, send)

    async def _serve(self, scope: Any, receive: Receive, again: Receive, send: Send) -> None:
        door = door_to(scope["path"])
        try:
            if door is Door.POLLS and self._queues[Door.SOCKETS].waiting > CROWD:
                raise Busy
            async with self._queues[door].passing(receive):
                await self.app(scope, again, send)
        except Busy:
            await _turn_away(scope, send, Busy)


async def _turn_away(scope: Any, send: Send, refusal: type[Refused]) -> None:
    request = ASGIRequest(scope, BytesIO())
    with Reader.of(request).reading():
        response = refusal_page(request, refusal())
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
