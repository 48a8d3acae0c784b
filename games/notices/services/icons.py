"""The link by which an icon on an iPhone's home screen arrives as whoever put it there."""

from datetime import timedelta

from django.core import signing
from django.db import transaction

from games import clock
from games.models import Device, Person
from games.people.services import links

LIFE = timedelta(days=1)


def make_link(device: Device) -> str:
    """Nothing is stored, since any page may ask. It holds only while that device stays as it is."""
    return _signer(device).sign(f"{device.pk}.{int((clock.now() + LIFE).timestamp())}")


def linked_person(token: str, mark: str) -> Person | None:
    found = _linked_device(token) or links.find_link(token, mark)
    return found.person if found else None


@transaction.atomic
def use_link(token: str, mark: str) -> Person | None:
    """Return whom a link signs in. From then on it is this browser's alone, as a device link is."""
    if (device := _linked_device(token)) and device.person:
        unspent = Device.objects.filter(pk=device.pk, icons=device.icons)
        if unspent.update(icons=device.icons + 1):
            links.remember_use(token, mark, device.person)
    return links.use_link(token, mark)


def _linked_device(token: str) -> Device | None:
    number = token.partition(".")[0]
    if not (number.isascii() and number.isdecimal() and len(number) < 19):
        return None
    device = Device.objects.exclude(person=None).filter(pk=number).first()
    try:
        ends = int(_signer(device).unsign(token).partition(".")[2]) if device else 0
    except signing.BadSignature:
        return None
    return device if clock.now().timestamp() < ends else None


def _signer(device: Device) -> signing.Signer:
    assert device.person
    state = f"{device.secret_hash} {device.icons} {device.person.pk} {device.person.password}"
    return signing.Signer(sep=".", salt=f"games.icon {state}")
