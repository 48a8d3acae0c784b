"""Picking a language. `?language=de` does it on any page, and needs no seat and no script."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.middleware.locale import LocaleMiddleware
from django.utils.cache import add_never_cache_headers, patch_vary_headers
from django.utils.http import escape_leading_slashes

PICK = "language"


class LanguageMiddleware(LocaleMiddleware):
    def process_request(self, request: HttpRequest) -> HttpResponse | None:  # type: ignore[override]
        super().process_request(request)
        if request.method != "GET" or request.GET.get(PICK) not in dict(settings.LANGUAGES):
            return None
        # The pick leaves the address, or a copied link would pass it on.
        rest = request.GET.copy()
        code = rest.pop(PICK)[-1]
        path = escape_leading_slashes(request.get_full_path().partition("?")[0])
        response = HttpResponseRedirect(f"{path}?{rest.urlencode()}" if rest else path)
        response.set_cookie(
            settings.LANGUAGE_COOKIE_NAME,
            code,
            settings.LANGUAGE_COOKIE_AGE,
            secure=settings.SESSION_COOKIE_SECURE,
            httponly=True,
            samesite="Lax",
        )
        add_never_cache_headers(response)
        return response

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:  # type: ignore[override]
        patch_vary_headers(response, ["Cookie"])
        super().process_response(request, response)
        return response
