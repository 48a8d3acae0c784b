"""The base of the site's commands."""

import sys
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.core.management.base import BaseCommand, CommandError


class PlainCommand(BaseCommand):
    """Prints an error as its message alone, where Django would put a class's name in front."""

    _typed = False  # `call_command` raises instead

    def run_from_argv(self, argv: list[str]) -> None:
        self._typed = True
        super().run_from_argv(argv)

    def execute(self, *args: Any, **options: Any) -> Any:
        try:
            return super().execute(*args, **options)
        except (CommandError, ImproperlyConfigured) as error:
            if not self._typed or options["traceback"]:
                raise
            self.stderr.write(str(error))
            sys.exit(1)
