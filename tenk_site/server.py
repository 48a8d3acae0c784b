"""Starting Daphne, with timeouts that suit a game of small messages."""

import gc
from collections.abc import Callable

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from django.urls import get_resolver
from twisted.internet import reactor

from tenk_site.inside_daphne import BoundedServer

BACKLOG = 2048  # With Twisted's 50, the system ignores a crowd, which then waits seconds to retry.


def run(address: str, port: int, *, on_ready: Callable[[], None]) -> bool:
    """Serve until stopped. Returns False if the port could not be had."""
    application = get_default_application()
    # A game over days goes on after a restart, though nobody may connect for hours.
    if start := getattr(application, "start", None):
        reactor.callLater(0, start)  # type: ignore[arg-type]
    server = BoundedServer(
        application,
        endpoints=[
            f"{endpoint}:backlog={BACKLOG}"
            for endpoint in build_endpoint_description_strings(host=address, port=port)
        ],
        # A silent peer is pinged within 22 seconds, and dropped 12 seconds later.
        ping_interval=20,
        ping_timeout=12,
        websocket_timeout=-1,
        websocket_connect_timeout=10,  # longer than a socket may wait at its door
        ready_callable=on_ready,
    )
    # A full collection stops play while it looks at every object. So leave the code out of it, and
    # let what a move makes die young, or it would soon bring the next one on.
    get_resolver().url_patterns  # noqa: B018  (Imports every view.)
    gc.freeze()
    gc.set_threshold(20_000)
    server.run()
    return bool(server.listening_addresses)
