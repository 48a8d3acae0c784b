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
            browser.set_cookie(response)
            device = browser.device
            if device and device.pk and not device.is_hosts and is_at_server(request):
                with suppress(*DATABASE_DOWN):
                    devices.mark_as_hosts(browser.secret)
        return response


class SharedCsrfCookieMiddleware(MiddlewareMixin):
    """Let an open page post after another Django site on the host has replaced `csrftoken`.

    Django refuses any Origin but the site's own, and no page can forge one. So where a browser
    names its origin, the token that it sends can stand in for the cookie.
    """

    def process_view(self, request: HttpRequest, *view: Any) -> None:
        token = request.POST.get("csrfmiddlewaretoken")
        if token and "Origin" in request.headers and cookie_name() in request.COOKIES:
            request.COOKIES[settings.CSRF_COOKIE_NAME] = token
