"""Daphne's websocket, with a bound on all that one client can make the server hold."""

import logging
from socket import SO_SNDBUF, SOL_SOCKET
from typing import Any

from autobahn.websocket.types import ConnectionDeny
from daphne.ws_protocol import WebSocketProtocol

MOST_MESSAGE_BYTES = 4096
MOST_WAITING = 1000  # messages that the application has yet to read
MOST_UNSENT_BYTES = 256 * 1024
SYSTEM_BUFFER_BYTES = 64 * 1024  # Linux would let it grow to 4 MB.

logger = logging.getLogger(__name__)


class BoundedSocket(WebSocketProtocol):
    failByDrop = False  # Close with a code that says why.
    transport: Any
    frames = 0

    def onOpen(self) -> None:
        self.transport.getHandle().setsockopt(SOL_SOCKET, SO_SNDBUF, SYSTEM_BUFFER_BYTES)

    def onMessageFrameBegin(self, length: int) -> None:
        """Autobahn's own limit on a message would bind what the server sends, too."""
        super().onMessageFrameBegin(length)
        self.frames += 1
        size = max(self.message_data_total_length, self.frames)  # Empty fragments cost too.
        if size > MOST_MESSAGE_BYTES and not self.failedByMe:
            reason = f"A message is at most {MOST_MESSAGE_BYTES} bytes."
            self._fail_connection(self.CLOSE_STATUS_CODE_MESSAGE_TOO_BIG, reason)

    def onMessage(self, payload: bytes, isBinary: bool) -> None:
        self.frames = 0
        if self.application_queue.qsize() < MOST_WAITING:
            super().onMessage(payload, isBinary)
        else:
            self._forget_waiting()
            reason = "That is too many messages at once."
            self._fail_connection(self.CLOSE_STATUS_CODE_POLICY_VIOLATION, reason)

    def sendData(self, data: bytes, sync: bool = False, chopsize: int | None = None) -> None:
        """Twisted keeps whatever a client does not read, and has no public measure of it."""
        line = self.transport
        if len(line.dataBuffer) - line.offset + line._tempDataLen <= MOST_UNSENT_BYTES:
            super().sendData(data, sync, chopsize)
        elif self.state != self.STATE_CLOSED:
            logger.warning("A socket was dropped, since its client does not read.")
            self._forget_waiting()
            self.dropConnection(abort=True)

    def handle_reply(self, message: dict[str, Any]) -> None:
        if self.state == self.STATE_CONNECTING and "status" in message:
            self._deny(message["status"], message["reason"])
        elif self.state in (self.STATE_CONNECTING, self.STATE_OPEN):  # Else Daphne would raise.
            super().handle_reply(message)

    def _deny(self, status: int, reason: str) -> None:
        """Daphne's own refusal is always "403 Access denied"."""
        self.handshake_deferred.errback(ConnectionDeny(status, reason))
        del self.handshake_deferred
        self.server.protocol_disconnected(self)

    def _forget_waiting(self) -> None:
        while not self.application_queue.empty():
            self.application_queue.get_nowait()
