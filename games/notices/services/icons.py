"""The link by which an icon on an iPhone's home screen arrives as whoever put it there."""

from datetime import timedelta

from django.core import signing

from games import clock
from games.models import Device, Person

LIFE = timedelta(days=1)


def make_link(device: Device) -> str:
    """Nothing is stored, since any page may ask. It holds only while that device stays as it is."""
    return _signer(device).sign(f"{device.pk}.{int((clock.now() + LIFE).timestamp())}")


def linked_device(token: str) -> Device | None:
    number = token.partition(".")[0]
    if not (number.isascii() and number.isdecimal() and len(number) < 19):
        return None
    device = Device.objects.exclude(person=None).filter(pk=number).first()
    try:
        ends = int(_signer(device).unsign(token).partition(".")[2]) if device else 0
    except signing.BadSignature:
        return None
    return device if clock.now().timestamp() < ends else None


def spend_link(device: Device) -> Person | None:
    unspent = Device.objects.filter(pk=device.pk, icons=device.icons)
    return device.person if unspent.update(icons=device.icons + 1) else None


def _signer(device: Device) -> signing.Signer:
    assert device.person
    state = f"{device.secret_hash} {device.icons} {device.person.pk} {device.person.password}"
    return signing.Signer(sep=".", salt=f"games.icon {state}")
