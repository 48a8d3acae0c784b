"""Where a request comes from, and the site's own address."""

from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network, ip_address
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


def address_of(request: HttpRequest) -> str:
    """What a limit is counted against. One IPv6 household has a whole /64 to choose from."""
    address = str(request.META.get("REMOTE_ADDR"))
    with suppress(ValueError):
        ipv6 = IPv6Address(address)
        return str(ipv6.ipv4_mapped or IPv6Network((int(ipv6), 64), strict=False))
    return address


def site_url(request: HttpRequest, path: str) -> str:
    """A link for other devices."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)
