"""Telling the computer that serves the site from all others."""

from ipaddress import ip_address
from urllib.parse import urlsplit

from django.conf import settings
from django.http import HttpRequest

PROXY_HEADERS = ("Forwarded", "Via", "X-Forwarded-For", "X-Forwarded-Proto", "X-Real-IP")


def is_local(link: str) -> bool:
    """Whether a link only works on the computer that serves it."""
    host = _host_in(link)
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"


def is_proxied(request: HttpRequest) -> bool:
    return any(header in request.headers for header in PROXY_HEADERS)


def is_at_server(request: HttpRequest) -> bool:
    """Whether the browser runs on that computer. A proxy there brings everyone from there."""
    site, peer = settings.PUBLIC_URL or f"//{request.get_host()}", request.META.get("REMOTE_ADDR")
    over_loopback = is_local(site) and peer in ("127.0.0.1", "::1")
    to_itself = peer == _host_in(site) == request.META.get("SERVER_NAME")
    return (over_loopback or to_itself) and not is_proxied(request)


def _host_in(link: str) -> str:
    try:
        return urlsplit(link).hostname or ""
    except ValueError:  # Django lets a Host such as [1.2:] through.
        return ""
