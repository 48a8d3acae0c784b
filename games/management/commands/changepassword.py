"""Reset a password as its owner would change it, which Django's own command does not."""

from argparse import ArgumentParser
from getpass import getpass, getuser
from typing import Any

from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management.base import CommandError

from games.management import database
from games.management.base import PlainCommand
from games.models import Person
from games.people.services import people

TRIES = 3


class Command(PlainCommand):
    help = "Give someone a new password, and sign all of their devices out."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", nargs="?", help="default: your name on this computer")
        parser.add_argument("--database", choices=["default"], help="there is only one")

    def handle(self, *args: Any, username: str | None, **options: Any) -> None:
        database.require_current()
        username = username or getuser()
        try:
            person = Person.objects.get_by_natural_key(username)
        except Person.DoesNotExist:
            raise CommandError(
                f"Nobody has the username {username}.\n"
                "It may differ from the name that they play under: /admin/ lists both. "
                "A guest has no username, and no password to reset."
            ) from None
        self.stdout.write(f"Changing the password of {person}.")
        people.set_credentials(person=person, username=username, password=self._ask(), on=None)
        self.stdout.write(f"Changed. {person} must sign in again on every device.")

    def _ask(self) -> str:
        for _ in range(TRIES):
            try:
                password = getpass("Password: ")
                if password != getpass("Password (again): "):
                    raise ValidationError("The passwords do not match.")
                validate_password(password)
            except ValidationError as error:
                self.stderr.write("\n".join(error.messages))
            except (EOFError, KeyboardInterrupt):
                break
            else:
                return password
        raise CommandError("The password was not changed.")
