"""Picking a language or a size of text, on any page, with no seat and no script.

`?language=de` and `?text=large` each set a cookie.
"""

from contextvars import ContextVar

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.locale import LocaleMiddleware
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.http import escape_leading_slashes

TEXT_COOKIE = "tenk_text"

picked_size = ContextVar("picked_size", default="")  # for pages that are drawn without the request


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        super().process_request(request)
        picked_size.set(request.COOKIES.get(TEXT_COOKIE, ""))
        if request.method != "GET":
            return None
        if request.GET.get("language") in dict(settings.LANGUAGES):
            return _remember(request, "language", settings.LANGUAGE_COOKIE_NAME)
        if request.GET.get("text") in ("large", "normal"):
            return _remember(request, "text", TEXT_COOKIE)
        return None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:  # type: ignore[override]
        patch_vary_headers(response, ["Cookie"])
        super().process_response(request, response)
        return response


def _remember(request: HttpRequest, pick: str, cookie: str) -> HttpResponse:
    """Move a pick from the address to a cookie, or a copied link would pass it on."""
    rest = request.GET.copy()
    value = rest.pop(pick)[-1]
    path = escape_leading_slashes(request.get_full_path().partition("?")[0])
    response = HttpResponseRedirect(f"{path}?{rest.urlencode()}" if rest else path)
    response.set_cookie(
        cookie,
        value,
        settings.LANGUAGE_COOKIE_AGE,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    add_never_cache_headers(response)
    return response
