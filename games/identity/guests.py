"""A newcomer becomes a guest with their first post, in whichever part that is made."""

from django.contrib.auth.hashers import make_password

from games.models import Person


def create_guest(*, name: str) -> Person:
    return Person.objects.create(name=name, password=make_password(None))


def usual_name(person: Person | None) -> str:
    """Return the name that someone has given, if they have."""
    return person.name if person and not person.nameless else ""
