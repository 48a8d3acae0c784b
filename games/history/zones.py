"""The reader's time zone, for the dates that no script can put right, and for their today."""

from datetime import UTC, date, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.http import HttpRequest

from games import clock

COOKIE = "tenk_zone"  # set by static/web/page.js

_zone_names = cache(available_timezones)


def find_zone(name: str) -> tzinfo | None:
    """Return the zone of that name. `ZoneInfo` alone would look for any text among the files."""
    return ZoneInfo(name) if name and name in _zone_names() else None


def zone_of(request: HttpRequest) -> tzinfo:
    """Without JavaScript it is UTC, as are the times on the pages."""
    return find_zone(request.COOKIES.get(COOKIE, "")) or UTC


def today_for(request: HttpRequest) -> date:
    return clock.now().astimezone(zone_of(request)).date()
