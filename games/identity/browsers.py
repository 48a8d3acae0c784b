"""A browser's cookie, and the device that it opens.

Cookies take no notice of ports, so the cookie has a name of this installation's own. It holds the
device's secret, and then those from before its last sign-ins: a backup that is restored may know
only one of them. Browsers from earlier versions may have only `sessionid`, which is read too.
"""

import re
from contextlib import suppress
from functools import cached_property

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import OperationalError
from django.http import HttpRequest, HttpResponse
from django.utils.cache import patch_vary_headers
from django.utils.crypto import get_random_string, salted_hmac

from games import clock
from games.identity import devices, old_sessions
from games.models import Device, Person

SECRETS_KEPT = 4
_SECRET = re.compile(r"[A-Za-z0-9]{32}")


def cookie_name() -> str:
    """Made from the secret key, which goes wherever the installation's people do."""
    return f"tenk_device_{salted_hmac('games.cookie', '', algorithm='sha256').hexdigest()[:10]}"


def browser_of(request: HttpRequest) -> "Browser":
    if "browser" not in vars(request):
        vars(request)["browser"] = Browser(request)
    browser: Browser = vars(request)["browser"]
    return browser


class Browser:
    def __init__(self, request: HttpRequest) -> None:
        self._cookie = request.COOKIES.get(cookie_name(), "")
        self._old_cookie = request.COOKIES.get(settings.SESSION_COOKIE_NAME, "")
        self._only_looks = request.method in ("GET", "HEAD")
        self._secrets = _secrets_in(self._cookie)
        self._opened_by = ""  # the secret that the request's device was found by

    @cached_property
    def device(self) -> Device | None:
        """None for a stranger. It takes one query, once the cookies are in order."""
        held = [self._secrets, _secrets_in(self._old_cookie)]
        secrets = [secret for one in held for secret in one]
        found = devices.find(secrets) or self._with_old_sessions(secrets)
        for secret, device in found.items():
            self._opened_by, self._secrets = secret, next(one for one in held if secret in one)
            return device
        return None

    @property
    def was_asked_for(self) -> bool:
        return "device" in vars(self)

    @property
    def secret(self) -> str:
        """A stranger has one before their first post, whose reply may then be lost."""
        self._secrets = self._secrets or [_new_secret()]
        return self._opened_by or self._secrets[0]

    @property
    def mark(self) -> str:
        """What a link remembers of the browser that used it, which may have to ask again."""
        return devices.hash_of(self.secret)

    def user(self) -> Person | AnonymousUser:
        return (self.device and self.device.person) or AnonymousUser()

    def sign_in(self, person: Person) -> None:
        secret = _new_secret()
        self.device = devices.sign_in(person=person, secret=secret, before=self.device)
        older = self._secrets[self._secrets.index(self._opened_by) :] if self._opened_by else []
        self._opened_by, self._secrets = "", [secret, *older][:SECRETS_KEPT]

    def set_cookie(self, response: HttpResponse) -> None:
        """Set the cookie where it has changed, and renew it once a day."""
        patch_vary_headers(response, ["Cookie"])
        if self.device:
            value = ".".join(self._secrets)
            if self._renew(self.device) or self._cookie != value:
                _set_cookie(response, value)
        # Not at a post: one from another site comes without the cookie that this would replace.
        elif self._only_looks and not _secrets_in(self._cookie):
            _set_cookie(response, self.secret)

    def _with_old_sessions(self, secrets: list[str]) -> dict[str, Device]:
        if not (keys := [secret for secret in secrets if secret == secret.lower()]):
            return {}
        try:
            old_sessions.carry_over(keys)
        except OperationalError:
            if not self._only_looks:
                raise
            return old_sessions.stand_in(keys)  # A full disk should not stop anyone from looking.
        return devices.find(secrets)

    def _renew(self, device: Device) -> bool:
        is_due = not device.seen or device.seen <= clock.now() - devices.SEEN_EVERY
        if is_due and self._opened_by and device.pk:
            with suppress(OperationalError):
                older = self._secrets[self._secrets.index(self._opened_by) + 1 :]
                devices.mark_seen(device, replaced=older)
                return True
        return False


def _new_secret() -> str:
    """With a capital, which no session's key has."""
    return "D" + get_random_string(31)


def _secrets_in(cookie: str) -> list[str]:
    return [part for part in cookie.split(".")[:SECRETS_KEPT] if _SECRET.fullmatch(part)]


def _set_cookie(response: HttpResponse, value: str) -> None:
    name, secure = cookie_name(), settings.SESSION_COOKIE_SECURE
    response.set_cookie(name, value, devices.LIFE, secure=secure, httponly=True, samesite="Lax")
