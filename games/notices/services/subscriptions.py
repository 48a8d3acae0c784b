"""Turning notices on and off, by device and by room."""

from base64 import urlsafe_b64encode
from dataclasses import asdict

from cryptography.hazmat.primitives import serialization as stored_as
from cryptography.hazmat.primitives.asymmetric import ec
from django.db import transaction

from games import clock
from games.access import roles
from games.access.roles import Who
from games.language.readers import Reader
from games.models import Device, Person, PushKey, Room, Subscription
from games.table.services.changes import note_subscriber

MOST_FOR_A_PERSON = 10


def push_key() -> PushKey:
    """Made at first use. Of processes that make one at once, all get the one that is saved."""
    return PushKey.objects.filter(pk=1).first() or _new_key()


@transaction.atomic
def subscribe(
    *, device: Device, person: Person, reader: Reader, subscription: dict[str, str]
) -> None:
    """An endpoint is one browser's, so it goes to whoever that browser is now."""
    values = {"device": device, "person": person, "renewed": clock.now(), "gone": False} | asdict(
        reader
    )
    Subscription.objects.update_or_create(
        endpoint=subscription["endpoint"], defaults=subscription | values
    )
    device.subscriptions.filter(person=person, gone=True).delete()
    for oldest in person.subscriptions.order_by("-renewed", "-pk")[MOST_FOR_A_PERSON:]:
        oldest.delete()
    note_subscriber(person.pk)


def follow_reader(*, device: Device, reader: Reader) -> None:
    """Word a device's notices as it now reads pages."""
    stale = device.subscriptions.exclude(**asdict(reader))
    if stale.exists():  # Even an update of nothing would wait for SQLite's one writer.
        stale.update(**asdict(reader))


@transaction.atomic
def turn_off(*, device: Device) -> None:
    """Rooms then stop offering them on this device."""
    device.subscriptions.filter(person=device.person_id).delete()
    Device.objects.filter(pk=device.pk).update(declined_notices=True)


def set_muted(*, room: Room, who: Who, muted: bool) -> None:
    roles.require_member(room, who)
    assert who
    if muted:
        room.mutes.get_or_create(person_id=who)
    else:
        room.mutes.filter(person=who).delete()


def _new_key() -> PushKey:
    key = ec.generate_private_key(ec.SECP256R1())
    private = key.private_bytes(
        stored_as.Encoding.PEM, stored_as.PrivateFormat.PKCS8, stored_as.NoEncryption()
    )
    public = key.public_key().public_bytes(
        stored_as.Encoding.X962, stored_as.PublicFormat.UncompressedPoint
    )
    values = {"private": private.decode(), "public": urlsafe_b64encode(public).decode().rstrip("=")}
    return PushKey.objects.get_or_create(pk=1, defaults=values)[0]
