"""Seeing a visitor's own address and scheme through a reverse proxy or a tunnel."""

import logging
from collections.abc import Awaitable, Callable
from ipaddress import ip_address
from typing import Any

from django.conf import settings

Scope = dict[str, Any]

logger = logging.getLogger(__name__)


class ProxyHeaders:
    """ASGI middleware that corrects `client` and `scheme`, for pages and sockets alike."""

    def __init__(self, app: Callable[..., Awaitable[None]]) -> None:
        self.app = app
        self.has_warned = False

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        plain, secure = ("ws", "wss") if scope["type"] == "websocket" else ("http", "https")
        seen = {"client": _client(scope), "scheme": secure if _is_secure(scope) else plain}
        if settings.RATE_LIMITS and not self.has_warned and self._hides_visitors(scope, seen):
            self.has_warned = True
            logger.warning(
                "Visitors seem to come through %s, a proxy or Docker's bridge, so they all share "
                "one address's rate limits. If it is a proxy of yours, have it set "
                "X-Forwarded-For, and name it in TENK_TRUSTED_PROXIES.",
                scope["client"][0],
            )
        await self.app(scope | seen, receive, send)

    def _hides_visitors(self, scope: Scope, seen: Scope) -> bool:
        if not scope.get("client") or seen["client"] != scope["client"]:
            return False
        peer = ip_address(scope["client"][0])
        # A bridge or a router takes the first address of its network, and no visitor does.
        is_gateway = str(peer).endswith(".1") and not peer.is_loopback
        return peer.is_private and (is_gateway or bool(_listed(scope, b"x-forwarded-for")))


def _client(scope: Scope) -> Any:
    """Each proxy appends its peer, so read from the right: a visitor may have written the rest."""
    client = scope.get("client")
    for address in reversed(_listed(scope, b"x-forwarded-for")):
        if not client or not _is_trusted(client[0]):
            break
        try:
            client = (str(ip_address(address)), 0)
        except ValueError:
            break
    return client


def _is_trusted(address: str) -> bool:
    return any(ip_address(address) in proxies for proxies in settings.TRUSTED_PROXIES)


def _is_secure(scope: Scope) -> bool:
    """Taken from any peer, since a false scheme harms only its sender.

    A proxy that does not say is taken to speak the public scheme; else HTTPS would redirect to
    itself for ever.
    """
    if schemes := _listed(scope, b"x-forwarded-proto"):
        return schemes[0].lower() in ("https", "wss")
    return scope.get("scheme") == "https" or settings.PUBLIC_URL.startswith("https://")


def _listed(scope: Scope, header: bytes) -> list[str]:
    return [
        entry.strip()
        for name, value in scope["headers"]
        if name == header
        for entry in value.decode("latin-1").split(",")
    ]
