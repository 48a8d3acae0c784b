from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from games.live.consumer import RoomSocket


async def _refuse(scope: Any, receive: Any, send: Any) -> None:
    await send({"type": "websocket.close"})


websockets = URLRouter(
    [path("ws/r/<code>/", RoomSocket.as_asgi()), re_path("", _refuse)]  # type: ignore[arg-type, list-item]
)
