"""The reader's time zone, for the dates that no script can put right, and for their today."""

from datetime import UTC, date, tzinfo
from zoneinfo import ZoneInfo

from django.http import HttpRequest

from games import clock

COOKIE = "tenk_zone"  # set by static/web/page.js


def find_zone(name: str) -> tzinfo | None:
    try:
        return ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        return None


def zone_of(request: HttpRequest) -> tzinfo:
    """Without JavaScript it is UTC, as are the times on the pages."""
    return find_zone(request.COOKIES.get(COOKIE, "")) or UTC


def today_for(request: HttpRequest) -> date:
    return clock.now().astimezone(zone_of(request)).date()
