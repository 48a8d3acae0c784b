"""What every reply says to browsers and search engines, and the move to the public address."""

from contextlib import suppress
from urllib.parse import urlsplit

from django.conf import settings
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.http.request import split_domain_port
from django.utils.cache import add_never_cache_headers
from django.utils.deprecation import MiddlewareMixin

from games.web.addresses import is_local, is_proxied

POLICY = (
    "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'none'; connect-src 'self'"
)
INDEXED = ("/", "/rules/")
ARRIVED_COOKIE = "arrived"


class PolicyHeadersMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        is_code = response.get("Content-Type", "").startswith(("text/css", "text/javascript"))
        # On a room's thirty styles and scripts these would mean nothing, and add 6 KB.
        if request.path.startswith(settings.STATIC_URL) and is_code:
            return response
        response.setdefault("Content-Security-Policy", " ".join([POLICY, *_sockets(request)]))
        if request.path not in INDEXED or "room" in request.GET:
            response["X-Robots-Tag"] = "noindex"
        if response.status_code == 404:  # A sleeping tunnel says so too, and may say it in JSON.
            response["Tenk-Not-Found"] = "1"
        return response


class PublicAddressMiddleware(MiddlewareMixin):
    """Sends pages to the public address, where a cookie from localhost would not count."""

    def process_request(self, request: HttpRequest) -> HttpResponse | None:
        url = settings.LAN_URL or settings.PUBLIC_URL
        public, _ = split_domain_port(urlsplit(url).netloc)
        if not public or not _is_page(request) or _has_arrived(request, public):
            return None
        response = HttpResponseRedirect(url + request.get_full_path())
        # A browser takes this cookie only if it is at the public address already, behind a proxy
        # that rewrites Host and leaves no trace. Without it that browser would go round for ever.
        response.set_cookie(ARRIVED_COOKIE, "1", domain=public, httponly=True, samesite="Lax")
        add_never_cache_headers(response)
        return response


def _sockets(request: HttpRequest) -> list[str]:
    """List the websocket origins, since Safari does not count the page's own as 'self'."""
    origins = {settings.PUBLIC_URL} - {""}
    with suppress(DisallowedHost):
        origins.add(f"{request.scheme}://{request.get_host()}")
    return sorted(origin.replace("http", "ws", 1) for origin in origins)


def _is_page(request: HttpRequest) -> bool:
    for_programs = request.path == "/healthz" or request.path.endswith(".json")
    return request.method in ("GET", "HEAD") and not for_programs


def _has_arrived(request: HttpRequest, public_host: str) -> bool:
    # Cookies take no notice of ports, so neither does this.
    host, _ = split_domain_port(request.get_host())
    return (
        host == public_host
        or ARRIVED_COOKIE in request.COOKIES
        or is_proxied(request)
        # At home, any name or address by which another device got here is a right one.
        or bool(settings.LAN_URL and not is_local(f"//{host}"))
    )
