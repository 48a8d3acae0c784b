"""Pages for what went wrong. They read no database, since that may be what failed."""

import re
from contextlib import suppress

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.middleware.csrf import REASON_NO_REFERER
from django.template.loader import render_to_string
from django.urls import is_valid_path
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found

from games.web.refusals import Busy, Forbidden, Refused

RETRY_AFTER = 3  # seconds

_JSON = ("application/json", "application/json; charset=utf-8")
# What a sentence leaves on a link begins with no letter: ")", ",and", "'s". But ".xml" is meant.
_LEFT_ON = r"(?:/[^A-Za-z0-9].*|(?!\.\w)[^\w/-].*(?<!/))"
_LINKS = [re.compile(rf"((?:/[\w-]+){{{parts}}}){_LEFT_ON}", re.A | re.S) for parts in (3, 2)]
_LINKS.append(re.compile(r"((?:/[a-z-]+)?)/[^\w/]+"))  # After these, letters may be a mistyped id.


def wants_json(request: HttpRequest) -> bool:
    """Whether to answer in JSON. A request that likes both as well gets HTML."""
    with suppress(ValueError, LookupError):  # from a parameter in an unknown encoding
        if request.get_preferred_type(["text/html", *_JSON]) in _JSON:
            return True
    return request.path.endswith(".json")


def refusal_page(request: HttpRequest, refusal: Refused) -> HttpResponse:
    """Give the reason for a refusal, as JSON or on a page of its own."""
    headers = _come_back_later(request) if isinstance(refusal, Busy) else {}
    if wants_json(request):
        return JsonResponse({"error": str(refusal)}, status=refusal.status, headers=headers)
    context = {"message": str(refusal), "status": refusal.status}
    page = render_to_string("web/refusal.html", context)
    return HttpResponse(page, status=refusal.status, headers=headers)


def _come_back_later(request: HttpRequest) -> dict[str, object]:
    refresh = {"Refresh": RETRY_AFTER} if request.method == "GET" else {}
    return {"Retry-After": RETRY_AFTER, "Cache-Control": "no-store", **refresh}


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Answer 404, unless the address is a good link with some of a sentence stuck to its end."""
    if request.method in ("GET", "HEAD"):
        for pattern in _LINKS:
            if (link := pattern.fullmatch(request.path)) and is_valid_path(f"{link[1]}/"):
                return HttpResponseRedirect(f"{link[1]}/")
    return page_not_found(request, exception)


def csrf_failure(request: HttpRequest, reason: str = "") -> HttpResponse:
    if request.headers.get("Origin") == "null" or reason == REASON_NO_REFERER:
        message = _(
            "Your browser did not say which site that came from, so nothing was changed. "
            "The usual cause is a proxy or a privacy add-on that sets “Referrer-Policy: "
            "no-referrer”, which makes the Origin null. This site needs “same-origin”."
        )
    elif reason.startswith("Origin checking failed"):
        message = _(
            "That came from an address that the site does not know as its own, so nothing was "
            "changed. If the site is behind a proxy or a tunnel, its host must set "
            "TENK_PUBLIC_URL to the address that players use."
        )
    else:
        message = _(
            "That page was out of date, so nothing was changed. Go back, reload it and try again. "
            "The site needs cookies to know which seat is yours."
        )
    return refusal_page(request, Forbidden(message))
