"""The `tenk` command, which is also `manage.py`."""

import io
import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tenk_site.settings")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # Names may hold any character, and output piped on Windows may not.
        sys.stdout.reconfigure(errors="replace")
    try:
        settings.INSTALLED_APPS  # noqa: B018  (Loads the settings, which check the environment.)
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()
