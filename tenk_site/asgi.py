"""The whole site as one ASGI application: pages, sockets, and the pacer for bots and timers."""

import os
from typing import Any

from channels.routing import ProtocolTypeRouter
from django.core.asgi import get_asgi_application
from django.core.handlers.asgi import ASGIHandler
from django.core.signals import request_finished
from django.db import connections
from django.dispatch import receiver

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tenk_site.settings")
pages = get_asgi_application()

# These import models, which needs the setup above.
from games.live.doors import Doors  # noqa: E402
from games.live.routing import WithLivePlay, websockets  # noqa: E402
from tenk_site.environment import DATABASE_WAIT  # noqa: E402
from tenk_site.proxy import ProxyHeaders  # noqa: E402

site = ProxyHeaders(Doors(ProtocolTypeRouter({"http": pages, "websocket": websockets})))
application = WithLivePlay(site)

if connections["default"].vendor == "postgresql":
    from tenk_site.postgresql import Connection

    Connection.patience = DATABASE_WAIT


@receiver(request_finished, sender=ASGIHandler)
def _close_connections(**kwargs: Any) -> None:
    """Close a request's connection, since its thread ends with it."""
    connections.close_all()
