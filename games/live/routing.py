"""Routing sockets, capping their number, and starting the loops that run beside them."""

from collections import Counter
from typing import Any

from channels.routing import URLRouter
from django.conf import settings
from django.urls import path, re_path
from django.utils.translation import gettext as _

from games.live.admission import denial, handshake
from games.live.consumer import RoomSocket
from games.live.doors import App
from games.live.hub import hub
from games.live.pacer import Pacer
from games.live.tasks import spawn
from games.live.waking import run_reviewer, run_sender
from games.web.addresses import address_of
from games.web.background import Background
from games.web.long_work import warm_up

MOST_FOR_AN_ADDRESS = 500  # in one process


class WithLivePlay:
    """Starts the loops. Daphne has no start-up event, so `serve` or the first connection does."""

    def __init__(self, app: App) -> None:
        self.app = app

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        self.start()
        await self.app(scope, receive, send)

    def start(self) -> None:
        if not hub.loop:
            hub.start()
            spawn(Pacer().run())
            spawn(run_sender())
            if settings.REVIEW_UNASKED:
                spawn(run_reviewer())
                # A host who has turned that off wants no process that nobody asked for.
                Background(warm_up).wake()


class Capped:
    """Holds a process to so many sockets, and one address to a share of them."""

    def __init__(self, app: App) -> None:
        self.app = app
        self.total = 0
        self.open: Counter[str] = Counter()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        address = address_of(handshake(scope))
        if self.total >= settings.MOST_SOCKETS:
            await send(denial(503, _("This server has all the connections that it can hold.")))
        elif settings.RATE_LIMITS and self.open[address] >= MOST_FOR_AN_ADDRESS:
            await send(denial(429, _("Too many connections are open from here.")))
        else:
            self._count(address, 1)
            try:
                await self.app(scope, receive, send)
            finally:
                self._count(address, -1)

    def _count(self, address: str, more: int) -> None:
        self.total += more
        self.open[address] += more
        if not self.open[address]:
            del self.open[address]


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await send(denial(404, _("There is no socket at that address.")))


websockets = Capped(
    URLRouter(
        [
            path("ws/r/<code>/", RoomSocket.as_asgi()),  # type: ignore[arg-type, list-item]
            path("ws/r/<code>/tv/", RoomSocket.as_asgi(), {"tv": True}),  # type: ignore[arg-type, list-item]
            re_path("", _refuse),  # type: ignore[arg-type, list-item]
        ]
    )
)
