import asyncio
from concurrent.futures import ThreadPoolExecutor
from ipaddress import ip_network
from unittest.mock import AsyncMock

import pytest

from tenk_site.proxy import ProxyHeaders


def seen(kind, peer, headers):
    scopes = []

    async def app(scope, receive, send):
        scopes.append(scope)

    scope = {"type": kind, "client": (peer, 1234), "headers": headers}
    with ThreadPoolExecutor() as thread:  # A browser test may have left a loop in this one.
        thread.submit(asyncio.run, ProxyHeaders(app)(scope, None, None)).result()
    return scopes[0]


@pytest.mark.parametrize("kind", ["http", "websocket"])
@pytest.mark.parametrize(
    ("peer", "forwarded", "client"),
    [
        ("10.0.0.2", b"203.0.113.9", "203.0.113.9"),
        ("10.0.0.2", b"2001:DB8::1", "2001:db8::1"),
        ("10.0.0.2", b"198.51.100.1, 203.0.113.9, 10.0.0.3", "203.0.113.9"),
        ("10.0.0.2", b"198.51.100.1, unknown\xff", "10.0.0.2"),
        ("10.0.0.2", b"", "10.0.0.2"),
        ("192.168.1.7", b"203.0.113.9", "192.168.1.7"),
    ],
)
def test_the_client_is_the_nearest_that_is_no_trusted_proxy(
    settings, kind, peer, forwarded, client
):
    settings.TRUSTED_PROXIES = [ip_network("10.0.0.0/24")]
    assert seen(kind, peer, [(b"x-forwarded-for", forwarded)])["client"][0] == client


def test_a_socket_learns_its_scheme_from_the_proxy():
    assert seen("websocket", "127.0.0.1", [])["scheme"] == "ws"
    assert seen("websocket", "127.0.0.1", [(b"x-forwarded-proto", b"https")])["scheme"] == "wss"


@pytest.mark.parametrize(
    ("peer", "forwards", "warnings"),
    [
        ("172.17.0.1", False, 1),
        ("10.0.1.2", True, 1),
        ("10.0.0.2", True, 0),
        ("10.0.1.2", False, 0),
        ("127.0.0.1", False, 0),
        ("172.17.0.11", False, 0),
    ],
)
def test_the_log_says_once_that_visitors_share_an_address(
    settings, caplog, peer, forwards, warnings
):
    settings.RATE_LIMITS, settings.TRUSTED_PROXIES = True, [ip_network("10.0.0.0/24")]
    headers = [(b"x-forwarded-for", b"203.0.113.9")] if forwards else []
    site = ProxyHeaders(AsyncMock())
    with ThreadPoolExecutor() as thread:
        for _ in range(2):
            scope = {"type": "http", "client": (peer, 1234), "headers": headers}
            thread.submit(asyncio.run, site(scope, None, None)).result()
    assert caplog.text.count(f"through {peer}, a proxy or Docker's bridge") == warnings
