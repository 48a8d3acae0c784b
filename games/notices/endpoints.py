"""An endpoint is an address that a visitor gave us, so the site posts only to those it knows."""

import re
from fnmatch import fnmatchcase

from django.conf import settings

KNOWN = (
    "fcm.googleapis.com",  # Chrome, and most browsers on Android
    "jmt17.google.com",  # Chromium
    "*.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",  # Edge
)

# Strict, so that no other parser can find another host in it.
_ENDPOINT = re.compile(
    r"https://(?P<host>[a-z0-9-]+(?:\.[a-z0-9-]+)*)(?::443|(?P<port>:[0-9]{1,5}))?"
    r"/[\w.~%!$&'()*+,;=:@/?-]*",
    re.ASCII,
)


def service_of(endpoint: str) -> str | None:
    """The push service's host, with any unusual port, if it is one that may be posted to."""
    if not (parts := _ENDPOINT.fullmatch(endpoint)):
        return None
    service = parts["host"] + (parts["port"] or "")
    allowed = (one.removesuffix(":443") for one in (*KNOWN, *settings.PUSH_SERVICES))
    return service if any(fnmatchcase(service, one) for one in allowed) else None
