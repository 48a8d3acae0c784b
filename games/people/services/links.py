"""Links that sign a browser in: one that works once, and a key, which lasts."""

import secrets
from datetime import timedelta

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from games import clock
from games.identity import devices, old_sessions
from games.identity.tokens import hash_of_token
from games.models import Device, DeviceLink, Person
from games.names import CODE_CHARACTERS
from games.web.refusals import Stale

LINK_LIFE = timedelta(minutes=10)
OPERATORS_LINK_LIFE = timedelta(days=7)
KEY_LENGTH = 20  # of a room code's characters: 97 random bits


def make_link(*, person: Person, life: timedelta = LINK_LIFE) -> str:
    """Return a token that signs one more browser in."""
    token = secrets.token_urlsafe(24)
    person.links.filter(expires__lte=clock.now()).delete()
    person.links.create(token_hash=hash_of_token(token), expires=clock.now() + life)
    return token


def find_link(token: str, mark: str) -> DeviceLink | None:
    """Return the link with this token, if the browser with this mark can use it."""
    return _usable(token, mark).select_related("person").first()


def use_link(token: str, mark: str) -> Person | None:
    """Return whom a link signs in. From then on one that is no key is this browser's alone."""
    _usable(token, mark).exclude(expires=None).update(used_by=mark)
    link = find_link(token, mark)
    return link.person if link else None


def remember_use(token: str, mark: str, person: Person) -> None:
    """Let a browser repeat a sign-in that it made by a link of another kind."""
    values = {"person": person, "used_by": mark, "expires": clock.now() + LINK_LIFE}
    DeviceLink.objects.update_or_create(token_hash=hash_of_token(token), defaults=values)


def is_link_of(token: str, person: Person) -> bool:
    return DeviceLink.objects.filter(token_hash=hash_of_token(token), person=person).exists()


def keys_of(person: Person) -> QuerySet[DeviceLink]:
    """Return a person's key, and any that a merge has brought."""
    return person.links.filter(expires=None)


def key_state(person: Person) -> str:
    """Return a digest that changes with the key or the password. It dates the form for a key."""
    keys = sorted(keys_of(person).values_list("token_hash", flat=True))
    return _digest(person.pk, person.password, keys).hex()[:16]


@transaction.atomic
def make_key(*, person: Person, on: Device, once: str, seen: str, stay: bool) -> str:
    """Return a new key in place of any other, whose devices are signed out unless they `stay`.

    The key follows from the form that asked for it. So a reload shows it again, where a new one
    would end the key that has just been written down.
    """
    form = (once, seen) if once and seen else secrets.token_hex()
    number = int.from_bytes(_digest(on.secret_hash, form))
    base = len(CODE_CHARACTERS)
    key = "".join(CODE_CHARACTERS[number // base**place % base] for place in range(KEY_LENGTH))
    Person.objects.filter(pk=person.pk).update(key_offer=Person.KeyOffer.OVER)
    if is_link_of(key, person):
        return key
    if seen and seen != key_state(person):
        raise Stale(_("That page was out of date, so your key is as it was."))
    if keys_of(person).exists() and not stay:
        old_sessions.carry_over_all(person)
        devices.sign_out_everywhere(person, Device.Notice.KEY_REPLACED, but=on)
    keys_of(person).delete()
    person.links.create(token_hash=hash_of_token(key))
    return key


def decline_key(person: Person) -> None:
    Person.objects.filter(pk=person.pk).update(key_offer=Person.KeyOffer.OVER)


def _usable(token: str, mark: str) -> QuerySet[DeviceLink]:
    is_current = Q(expires=None) | Q(expires__gt=clock.now())
    return DeviceLink.objects.filter(
        is_current, token_hash=hash_of_token(token), used_by__in=["", mark]
    )


def _digest(*parts: object) -> bytes:
    return salted_hmac("games.key", repr(parts), algorithm="sha256").digest()
