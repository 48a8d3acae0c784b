"""A link that signs one more browser in, once."""

import hashlib
import secrets
from datetime import timedelta

from games import clock
from games.models import DeviceLink, Person

LINK_LIFE = timedelta(minutes=10)


def make_link(*, person: Person) -> str:
    """A token that signs one more browser in. It replaces any earlier one."""
    token = secrets.token_urlsafe(24)
    DeviceLink.objects.update_or_create(
        person=person, defaults={"token_hash": _hash(token), "expires": clock.now() + LINK_LIFE}
    )
    return token


def linked_person(token: str) -> Person | None:
    return Person.objects.filter(
        devicelink__token_hash=_hash(token), devicelink__expires__gt=clock.now()
    ).first()


def spend_link(token: str) -> Person | None:
    person = linked_person(token)
    spent, _by_model = DeviceLink.objects.filter(token_hash=_hash(token)).delete()
    return person if spent else None


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
