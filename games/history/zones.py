"""The reader's time zone, for the dates that no script can put right: in files and in labels."""

from datetime import UTC, tzinfo
from zoneinfo import ZoneInfo

from django.http import HttpRequest

COOKIE = "tenk_zone"  # set by static/common/page.js


def find_zone(name: str) -> tzinfo | None:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def zone_of(request: HttpRequest) -> tzinfo:
    """Without JavaScript it is UTC, as are the times on the pages."""
    return find_zone(request.COOKIES.get(COOKIE, "")) or UTC
