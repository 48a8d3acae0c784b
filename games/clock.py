"""The time, from the source that the settings name, so that a test can bring its own."""

from datetime import datetime

from django.conf import settings
from django.utils.module_loading import import_string


def now() -> datetime:
    moment: datetime = import_string(settings.CLOCK)()
    return moment
