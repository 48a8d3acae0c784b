"""Daphne, with limits that suit a game of small messages."""

from collections.abc import Callable
from functools import partial
from typing import Any

from channels.routing import get_default_application
from daphne.endpoints import build_endpoint_description_strings
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server
from django.conf import settings
from django.utils.http import parse_header_parameters
from twisted.internet import reactor
from twisted.web.http_headers import Headers

from tenk_site.sockets import BoundedSocket

MOST_BODY_BYTES = 1024 * 1024
LONGEST_HOST = 260  # the longest name that DNS has, and a port
BACKLOG = 2048  # With Twisted's 50, the system ignores a crowd, which then waits seconds to retry.


def run(address: str, port: int, *, on_ready: Callable[[], None]) -> bool:
    """Serve until stopped. False where the port could not be had."""
    application = get_default_application()
    # A game over days goes on after a restart, though nobody may connect for hours.
    if start := getattr(application, "start", None):
        reactor.callLater(0, start)  # type: ignore[arg-type]
    server = _BoundedServer(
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
    server.run()
    return bool(server.listening_addresses)


class _BoundedServer(Server):
    def listen_success(self, port: Any) -> None:
        super().listen_success(port)
        port.factory = _BoundedFactory(self)
        self.ws_factory.protocol = BoundedSocket


class _BoundedFactory(HTTPFactory):
    def buildProtocol(self, addr: Any) -> Any:
        if settings.MOST_CONNECTIONS and _connections(reactor) >= settings.MOST_CONNECTIONS:
            return None  # Twisted closes it.
        protocol = super().buildProtocol(addr)
        # Django reads the form. Twisted would do so too, and hang up on one that it cannot read.
        protocol.requestFactory = partial(_BoundedRequest, parsePOSTFormSubmission=False)
        return protocol


def _connections(loop: Any) -> int:
    return len({*loop.getReaders(), *loop.getWriters()})


class _BoundedRequest(WebRequest):
    """Daphne takes a whole body into memory, however large, before Django can refuse it."""

    received = 0

    def handleContentChunk(self, data: bytes) -> None:
        self.received += len(data)
        if self.received <= MOST_BODY_BYTES:
            super().handleContentChunk(data)

    def process(self) -> Any:
        if self.received > MOST_BODY_BYTES:
            return self.basic_error(413, b"Content Too Large", "That is more than this site takes.")
        if name := _unreadable_header(self.requestHeaders):
            return self.basic_error(400, b"Bad Request", f"The {name} header cannot be used.")
        return super().process()


def _unreadable_header(headers: Headers) -> str | None:
    """One that Daphne, Django or a QR code would fail on, with a 500."""

    def value(name: bytes) -> str:
        return b",".join(headers.getRawHeaders(name) or []).decode("latin-1")

    if len(value(b"host")) > LONGEST_HOST:
        return "Host"
    if not value(b"sec-websocket-protocol").isascii():
        return "Sec-WebSocket-Protocol"
    if value(b"daphne-root-path"):  # It would be put in front of every link.
        return "Daphne-Root-Path"
    try:
        _kind, parameters = parse_header_parameters(value(b"content-type"))
    except (TypeError, ValueError):
        return "Content-Type"
    return None if parameters.get("charset", "").isprintable() else "Content-Type"
