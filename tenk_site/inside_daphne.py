"""All that reaches inside Daphne, Twisted and Autobahn. Add nothing that can be done outside.

Daphne has no setting for these bounds on what one client can make the server hold. Each override
gives its reason and names its test: run those before allowing a new release of the three.
"""

import logging
from functools import partial
from socket import SO_SNDBUF, SOL_SOCKET
from typing import Any

from autobahn.websocket.types import ConnectionDeny
from daphne.http_protocol import HTTPFactory, WebRequest
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.conf import settings
from django.utils.http import parse_header_parameters
from twisted.internet import reactor
from twisted.web.http_headers import Headers

MOST_BODY_BYTES = 1024 * 1024
LONGEST_HOST = 260  # the longest name that DNS has, and a port
MOST_MESSAGE_BYTES = 4096
MOST_WAITING = 1000  # messages that the application has yet to read
MOST_UNSENT_BYTES = 256 * 1024
SYSTEM_BUFFER_BYTES = 64 * 1024  # Linux would let it grow to 4 MB.

logger = logging.getLogger(__name__)


class BoundedServer(Server):
    def listen_success(self, port: Any) -> None:
        """Put in the classes below, for which Daphne has no hook. All their tests need it."""
        super().listen_success(port)
        port.factory = _BoundedFactory(self)
        self.ws_factory.protocol = _BoundedSocket


class _BoundedFactory(HTTPFactory):
    def buildProtocol(self, addr: Any) -> Any:
        """Close a connection too many, since on Windows `select()` fails for good at 512.

        Tests: test_a_connection_too_many_is_closed_and_the_server_goes_on, and for the form,
        test_an_ordinary_400_logs_no_traceback.
        """
        if settings.MOST_CONNECTIONS and _connections(reactor) >= settings.MOST_CONNECTIONS:
            return None  # Twisted closes it.
        protocol = super().buildProtocol(addr)
        # Django reads the form. Twisted would do so too, and hang up on one that it cannot read.
        protocol.requestFactory = partial(_BoundedRequest, parsePOSTFormSubmission=False)
        return protocol


def _connections(loop: Any) -> int:
    return len({*loop.getReaders(), *loop.getWriters()})


class _BoundedRequest(WebRequest):
    received = 0

    def handleContentChunk(self, data: bytes) -> None:
        """Drop a body past the limit, which Daphne would hold whole before Django could refuse it.

        Test: test_a_form_is_at_most_64_kb.
        """
        self.received += len(data)
        if self.received <= _most_bytes(self.requestHeaders):
            super().handleContentChunk(data)

    def process(self) -> Any:
        """Refuse such a body, or a header that would end in a 500.

        Test: test_a_header_that_cannot_be_read_is_refused.
        """
        if self.received > _most_bytes(self.requestHeaders):
            return self.basic_error(
                413,
                b"Content Too Large",
                "That is more than this site takes. A file may have 20 MB.",
            )
        if name := _unreadable_header(self.requestHeaders):
            return self.basic_error(400, b"Bad Request", f"The {name} header cannot be used.")
        return super().process()


def _most_bytes(headers: Headers) -> int:
    """Allow more to a form with a file. Its path is not yet known, so its door judges that."""
    kind = b"".join(headers.getRawHeaders(b"content-type") or [])
    return settings.MOST_UPLOAD_BYTES if kind.startswith(b"multipart/") else MOST_BODY_BYTES


def _unreadable_header(headers: Headers) -> str | None:
    """Name a header that Daphne, Django or a QR code would fail on."""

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


class _BoundedSocket(WebSocketProtocol):
    failByDrop = False  # Close with a code that says why. Test: test_a_message_is_at_most_4_kb.
    transport: Any
    frames = 0

    def onOpen(self) -> None:
        """Shrink the system's buffer, or `sendData` would be slow to notice a deaf client."""
        self.transport.getHandle().setsockopt(SOL_SOCKET, SO_SNDBUF, SYSTEM_BUFFER_BYTES)

    def onMessageFrameBegin(self, length: int) -> None:
        """Bound an incoming message. Autobahn's own limit would bind what the server sends, too.

        Tests: test_a_message_is_at_most_4_kb, test_a_message_cannot_be_endless_empty_fragments.
        """
        super().onMessageFrameBegin(length)
        self.frames += 1
        size = max(self.message_data_total_length, self.frames)  # Empty fragments cost too.
        if size > MOST_MESSAGE_BYTES and not self.failedByMe:
            reason = f"A message is at most {MOST_MESSAGE_BYTES} bytes."
            self._fail_connection(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG, reason)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        """Bound the messages that wait for the application, whose queue has no limit.

        Test: test_messages_cannot_pile_up_even_with_rate_limits_off.
        """
        self.frames = 0
        if self.application_queue.qsize() < MOST_WAITING:
            super().onMessage(payload, isBinary)
        else:
            self._forget_waiting()
            reason = "That is too many messages at once."
            self._fail_connection(self.CLOSE_STATUS_CODE_POLICY_VIOLATION, reason)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Drop a client that does not read. Twisted keeps all, and has no public measure of it.

        Test: test_a_client_that_sends_and_never_reads_is_dropped.
        """
        line = self.transport
        if len(line.dataBuffer) - line.offset + line._tempDataLen <= MOST_UNSENT_BYTES:
            super().sendData(data, sync, chopsize)
        elif self.state != self.STATE_CLOSED:
            logger.warning("A socket was dropped, since its client does not read.")
            self._forget_waiting()
            self.dropConnection(abort=True)

    def handle_reply(self, message: dict[str, Any]) -> None:
        """Refuse a handshake with its own status, and ignore a reply to a socket that is closing.

        Daphne would say "403 Access denied" to the one, and raise at the other. Tests:
        test_a_socket_to_no_room_is_refused and
        test_a_reply_to_a_socket_that_is_closing_is_dropped_quietly.
        """
        if self.state == self.STATE_CONNECTING and "status" in message:
            self._deny(message["status"], message["reason"])
        elif self.state in (self.STATE_CONNECTING, self.STATE_OPEN):
            super().handle_reply(message)

    def _deny(self, status: int, reason: str) -> None:
        self.handshake_deferred.errback(ConnectionDeny(status, reason))
        del self.handshake_deferred
        self.server.protocol_disconnected(self)

    def _forget_waiting(self) -> None:
        while not self.application_queue.empty():
            self.application_queue.get_nowait()
