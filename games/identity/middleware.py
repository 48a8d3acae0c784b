from contextlib import suppress
from typing import Any

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils.deprecation import MiddlewareMixin
from django.utils.functional import SimpleLazyObject

from games.identity import devices
from games.identity.browsers import browser_of, cookie_name
from games.web.addresses import is_at_server
from games.web.refusals import DATABASE_DOWN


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
