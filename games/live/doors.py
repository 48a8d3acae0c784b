"""Bounding the work in flight, so that a crowd waits outside and moves go on.

Django gives each request a thread, and all of them share the interpreter with the sockets. So each
kind of work has a door that lets in a few at a time. Whoever stops waiting costs nothing more.
"""

import asyncio
import sys
from collections import deque
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIRequest

from games.language.readers import Reader
from games.live.admission import denial
from games.web.errors import refusal_page
from games.web.refusals import Busy

Receive = Callable[[], Awaitable[Any]]
Send = Callable[[Any], Awaitable[None]]
App = Callable[[Any, Receive, Send], Awaitable[None]]

PATIENCE = 8  # seconds; a page gives up after ten
RETRY_AFTER = 3  # seconds
QUICK_SWITCH, USUAL_SWITCH = 0.00005, sys.getswitchinterval()  # seconds
CROWD = 20  # So many sockets waiting to open are a reason to turn polls away.


class Door:
    def __init__(self, *, width: int, most_waiting: int) -> None:
        self._places = asyncio.Semaphore(width)
        self._most_waiting = most_waiting
        self.waiting = self.inside = 0

    @asynccontextmanager
    async def passing(self, receive: Receive) -> AsyncIterator[None]:
        """Raises `Busy`. Until the client is answered, all that it can say is that it has gone."""
        if self._places.locked():
            await self._wait(receive)
        else:
            await self._places.acquire()
        self.inside += 1
        try:
            yield
        finally:
            self.inside -= 1
            self._places.release()

    async def _wait(self, receive: Receive) -> None:
        if self.waiting >= self._most_waiting:
            raise Busy
        self.waiting += 1
        place, gone = (
            asyncio.ensure_future(self._places.acquire()),
            asyncio.ensure_future(receive()),
        )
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
    def __init__(self, app: App) -> None:
        self.app = app
        self._requests = 0
        self.sockets = Door(width=1, most_waiting=2000)
        self.moves = Door(width=8, most_waiting=200)
        self.files = Door(width=8, most_waiting=1000)
        self.pages = Door(width=3, most_waiting=300)
        self.background = Door(width=1, most_waiting=50)
        self.history = Door(width=1, most_waiting=50)
        self.previews = Door(width=1, most_waiting=20)
        self.lessons = Door(width=1, most_waiting=50)
        self.downloads = Door(width=1, most_waiting=10)

    async def __call__(self, scope: Any, receive: Receive, send: Send) -> None:
        heard = deque([await receive()])
        while heard[-1].get("more_body"):
            heard.append(await receive())

        async def receive_again() -> Any:
            return heard.popleft() if heard else await receive()

        if scope["type"] == "websocket":
            await self._open_socket(scope, receive, receive_again, send)
        else:
            await self._serve(scope, receive, receive_again, send)

    async def _open_socket(self, scope: Any, receive: Receive, again: Receive, send: Send) -> None:
        async with AsyncExitStack() as inside:
            try:
                await inside.enter_async_context(self.sockets.passing(receive))
            except Busy as busy:
                await send(denial(busy.status, str(busy)))
                return

            asked = False

            async def leave_once_open() -> Any:
                """A consumer asks for its second message when it has dealt with the first."""
                nonlocal asked
                if asked:
                    await inside.aclose()
                asked = True
                return await again()

            await self.app(scope, leave_once_open, send)

    async def _serve(self, scope: Any, receive: Receive, again: Receive, send: Send) -> None:
        door = self._door_for(scope)
        try:
            if door is self.background and self.sockets.waiting > CROWD:
                raise Busy
            async with door.passing(receive):
                if door is self.background:
                    await self._give_way()
                with self._sharing_the_interpreter():
                    await self.app(scope, again, send)
        except Busy:
            await _turn_away(scope, send)

    @contextmanager
    def _sharing_the_interpreter(self) -> Iterator[None]:
        """A move changes threads a dozen times, and by default waits 5 ms at each for a page.

        Switching sooner has a cost of its own, so it lasts only while a request is in flight.
        """
        self._requests += 1
        sys.setswitchinterval(QUICK_SWITCH)
        try:
            yield
        finally:
            self._requests -= 1
            if not self._requests:
                sys.setswitchinterval(USUAL_SWITCH)

    async def _give_way(self) -> None:
        """What nobody asked for lets pass, for a moment, what somebody is looking at."""
        for _ in range(20):
            if not (self.pages.inside or self.sockets.inside):
                return
            await asyncio.sleep(0.01)

    def _door_for(self, scope: Any) -> Door:
        path = scope["path"]
        if path.endswith("/move/") or path == "/healthz":
            return self.moves
        if path.startswith("/static/"):
            return self.files
        if path.startswith("/games/all."):
            return self.downloads
        if path.startswith("/games/"):
            return self.history
        if path.startswith(("/daily/", "/practice/")) or path.endswith("/coach/"):
            return self.lessons
        if path.endswith("/rules/draft/") or path.startswith(("/rules/shared/", "/rules/thumb/")):
            return self.previews
        unasked = path.endswith("/poll.json") or scope["query_string"] == b"again"
        return self.background if unasked else self.pages


async def _turn_away(scope: Any, send: Send) -> None:
    request = ASGIRequest(scope, BytesIO())
    with Reader.of(request).reading():
        response = refusal_page(request, Busy())
    response["Retry-After"] = RETRY_AFTER
    response["Cache-Control"] = "no-store"
    if request.method == "GET":
        response["Refresh"] = RETRY_AFTER
    headers = [(name.encode(), value.encode()) for name, value in response.items()]
    await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
    await send({"type": "http.response.body", "body": response.content})
