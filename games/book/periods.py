"""The stretches of time that the book can be asked for."""

from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo

from django.utils.translation import gettext as _

from games.web.refusals import Malformed

DAWN = time(6)  # A game night does not end at midnight.
YEARS = range(1000, 9999)


@dataclass(frozen=True)
class Period:
    key: str  # "tonight", "month", a year or "all"
    zone: tzinfo
    start: datetime | None = None
    end: datetime | None = None

    def holds(self, moment: datetime) -> bool:
        return (not self.start or self.start <= moment) and (not self.end or moment < self.end)


def read_period(key: str, now: datetime, zone: tzinfo) -> Period:
    local = now.astimezone(zone)
    if key in ("", "all"):
        return Period("all", zone)
    if key == "tonight":
        day = local.date() - timedelta(days=local.time() < DAWN)
        return Period(key, zone, datetime.combine(day, DAWN, zone))
    if key == "month":
        return Period(key, zone, datetime.combine(local.date().replace(day=1), time.min, zone))
    if key.isdecimal() and len(key) == 4 and (year := int(key)) in YEARS:
        start, end = (datetime(one, 1, 1, tzinfo=zone) for one in (year, year + 1))
        return Period(str(year), zone, start, end)
    # Translators: For programs. Leave the quoted words in English.
    raise Malformed(_("The period must be “tonight”, “month”, “all” or a year."))
