"""A newcomer becomes a guest with their first post, in whichever part that is made."""

from django.contrib.auth.hashers import make_password
from django.utils.translation import pgettext

from games.models import Person


def create_guest(*, name: str) -> Person:
    return Person.objects.create(name=name, password=make_password(None))


def unnamed() -> str:
    return pgettext("the name of someone who gave none", "Player")
