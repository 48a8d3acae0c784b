from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from games.common import devices, numbers
from games.common.addresses import is_at_server
from games.common.browsers import browser_of, cookie_name
from games.common.errors import refusal_page
from games.common.refusals import DATABASE_DOWN, Refused, Unavailable


class DeviceMiddleware(AuthenticationMiddleware):
    """`request.user` is whoever the browser's device is now."""

    def process_request(self, request: HttpRequest) -> None:
        request.user = SimpleLazyObject(browser_of(request).user)  # type: ignore[assignment]

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        browser = browser_of(request)
        if response.status_code < 500 and browser.was_asked_for:
            browser.set_cookies(response)
            device = browser.device
            if device and device.pk and not device.is_hosts and is_at_server(request):
                with suppress(*DATABASE_DOWN):
                    devices.mark_as_hosts(browser.secret)
        return response


class OwnCsrfCookieMiddleware(MiddlewareMixin):
    """Keep a copy of `csrftoken`, so that open pages still work if another site replaces it."""

    def process_request(self, request: HttpRequest) -> None:
        request.META["SHARED_CSRF_COOKIE"] = request.COOKIES.get(settings.CSRF_COOKIE_NAME)
        if own := request.COOKIES.get(cookie_name("csrf")):
            request.COOKIES[settings.CSRF_COOKIE_NAME] = own

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        """A program sends whatever `csrftoken` holds as its token."""
        sent = request.POST.get("csrfmiddlewaretoken") or request.headers.get("X-CSRFToken")
        if sent and sent == request.META["SHARED_CSRF_COOKIE"]:
            request.COOKIES[settings.CSRF_COOKIE_NAME] = sent

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if shared := response.cookies.get(settings.CSRF_COOKIE_NAME):
            name = cookie_name("csrf")
            response.cookies[name] = shared.value
            response.cookies[name].update(shared)
            response.cookies[name]["httponly"] = True
        return response


class VisitorMiddleware(MiddlewareMixin):
    """Group numbers as the visitor does, and word what goes wrong."""

    # As the innermost, this puts all the middleware in one thread. Else each changes thread twice.
    async_capable = False

    def process_request(self, request: HttpRequest) -> None:
        # Any other charset that a request names could decode to text that cannot be sent back.
        request.encoding = "utf-8"
        numbers.separator.set(numbers.separator_of(request))
        if request.content_type == "multipart/form-data":
            try:
                request.POST  # noqa: B018  (Parses it.)
            except TypeError:  # from Python's reader of a part's headers
                request.POST = QueryDict()
                raise BadRequest from None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, DATABASE_DOWN):
            error = Unavailable(error)
        return refusal_page(request, error) if isinstance(error, Refused) else None
