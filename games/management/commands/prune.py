"""Forget what was never used."""

from argparse import ArgumentParser, ArgumentTypeError
from datetime import timedelta
from typing import Any

from django.core.management.base import CommandError
from django.db import DatabaseError

from games.management import database
from games.management.base import PlainCommand
from games.people.services.pruning import prune


class Command(PlainCommand):
    help = (
        "Delete rooms that never held a game, guests who never played, and expired devices, "
        "sessions and sign-in links. The site may keep running."
    )
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--days", type=_days, default=30, metavar="N", help="spare what is newer; default: 30"
        )
        parser.add_argument("--dry-run", action="store_true", help="count, and delete nothing")

    def handle(self, *args: Any, days: int, dry_run: bool, **options: Any) -> None:
        database.require_current()
        try:
            counts = prune(age=timedelta(days=days), dry_run=dry_run)
        except DatabaseError as error:
            raise CommandError(
                f"The database cannot be pruned: {error}\n"
                "Run this with the same TENK_DATA_DIR and DATABASE_URL as the site."
            ) from None
        self.stdout.write("Would delete:" if dry_run else "Deleted:")
        for kind, count in counts.items():
            self.stdout.write(f"  {kind}: {count:,}")


def _days(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 36_500:
        raise ArgumentTypeError("give a whole number of days, from 1 to 36500")
    return int(text)
