"""Django's command, which may come before the first `serve`."""

from typing import Any

from django.contrib.auth.management.commands import createsuperuser

from games.management import database
from games.management.base import PlainCommand
from tenk_site import startup


class Command(PlainCommand, createsuperuser.Command):
    help = "Make an account that can sign in at /admin/."
    requires_migrations_checks = False

    def handle(self, *args: Any, **options: Any) -> None:
        if not database.exists():
            with startup.one_at_a_time():
                startup.migrate()
            self.stdout.write(f"Set up a new database: {database.name()}")
        database.require_current()
        super().handle(*args, **options)
