"""The stretches of time that standings can be asked for."""

from datetime import datetime, time, timedelta, tzinfo

from django.utils.translation import gettext_lazy as _

PERIODS = {"tonight": _("Tonight"), "month": _("This month"), "all": _("All time")}
DAWN = time(6)  # A game night does not end at midnight.


def start_of(period: str, now: datetime, zone: tzinfo) -> datetime | None:
    local = now.astimezone(zone)
    if period == "tonight":
        day = local.date() - timedelta(days=local.time() < DAWN)
        return datetime.combine(day, DAWN, zone)
    if period == "month":
        return datetime.combine(local.date().replace(day=1), time.min, zone)
    return None
