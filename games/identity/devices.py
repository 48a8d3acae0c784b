"""Changing who a device is. It is one person now, and keeps the guests that it was before."""

from collections.abc import Iterable
from datetime import timedelta

from django.db import transaction
from django.utils.crypto import salted_hmac

from games import clock
from games.models import Device, Person, WaitingGuest
from games.signals import RightsChanged, publish

LIFE = timedelta(days=400)  # the longest that browsers keep a cookie
SEEN_EVERY = timedelta(days=1)


def hash_of(secret: str) -> str:
    """Keyed, so that a new secret key signs everyone out."""
    return salted_hmac("games.device", secret, algorithm="sha256").hexdigest()


def find(secrets: Iterable[str]) -> dict[str, Device]:
    """The devices that these secrets open, in the same order, with their people."""
    hashes = {secret: hash_of(secret) for secret in secrets}
    found = Device.objects.select_related("person").in_bulk(
        hashes.values(), field_name="secret_hash"
    )
    return {secret: found[hashed] for secret, hashed in hashes.items() if hashed in found}


def waiting_on(device: Device | None) -> list[Person]:
    """Latest first. Whoever has since set a password needs it to come back."""
    if not device or not device.pk:
        return []
    waiting = device.waiting.filter(person__username=None).select_related("person")
    return [one.person for one in waiting.order_by("-pk") if one.person_id != device.person_id]


def has_another(person: Person, device: Device) -> bool:
    """Whether some other browser is this person too."""
    others = person.devices.filter(seen__gt=clock.now() - LIFE)
    return others.exclude(pk=device.pk).exists()


def claim(secret: str) -> Device:
    """The device of a secret, made if it is new, and locked until the transaction ends."""
    rows = Device.objects.select_for_update()
    return rows.get_or_create(secret_hash=hash_of(secret), defaults={"seen": clock.now()})[0]


def give(device: Device, person: Person | None, notice: str = "") -> None:
    if device.person_id and device.person != person:
        publish(RightsChanged(device.person_id))
        device.subscriptions.filter(person=device.person_id).delete()
    device.person, device.notice = person, notice
    device.save(update_fields=["person", "notice"])
    device.waiting.filter(person=person).delete()


def keep_waiting(device: Device, guests: list[Person]) -> None:
    """Given latest first."""
    device.waiting.all().delete()
    for guest in reversed(guests):
        device.waiting.create(person=guest)


@transaction.atomic
def sign_in(*, person: Person, secret: str, before: Device | None) -> Device:
    """A new device under a new secret, so that a copy of the old cookie gains nothing.

    The old one stays with its guest until `mark_seen`, in case the reply is lost.
    """
    guests = waiting_on(before)
    if before and (was := before.person):
        if was.username:
            step_back(before)
        elif was.holds.exists() or was.history.exists():
            guests.insert(0, was)
        publish(RightsChanged(was.pk))
    is_hosts = bool(before and before.is_hosts)
    device = Device.objects.create(secret_hash=hash_of(secret), person=person, is_hosts=is_hosts)
    keep_waiting(device, [guest for guest in guests if guest != person])
    if before:
        before.subscriptions.update(device=device)  # A guest's resume at a merge or a sign-out.
    Person.objects.filter(pk=person.pk).update(last_login=clock.now())
    return device


@transaction.atomic
def mark_seen(device: Device, *, replaced: Iterable[str]) -> None:
    """The browser has shown this device's secret, so those that it had before may go."""
    for old in find(replaced).values():
        give(old, None)
        old.delete()
    Device.objects.filter(pk=device.pk).update(seen=clock.now())


@transaction.atomic
def mark_as_hosts(secret: str) -> None:
    Device.objects.filter(pk=claim(secret).pk).update(is_hosts=True)


@transaction.atomic
def sign_out(device: Device) -> None:
    """A guest who is nowhere else waits here, behind the others, or they would be lost."""
    was = device.person
    step_back(device)
    if was and not was.username and not has_another(was, device):
        keep_waiting(device, [*waiting_on(device), was])


def step_back(device: Device, notice: str = "") -> None:
    """To the guest that it was last, or to nobody."""
    give(device, next(iter(waiting_on(device)), None), notice)


def sign_out_everywhere(person: Person, notice: str, *, but: Device | None) -> None:
    """Sign a person's other devices out, and end every link that any of them may have made."""
    person.links.all().delete()
    person.seat_links.all().delete()
    person.waits.all().delete()
    for device in person.devices.all():
        if device != but:
            step_back(device, notice)


def dismiss_notice(device: Device) -> None:
    Device.objects.filter(pk=device.pk).update(notice="")


def pass_on(guest: Person, person: Person) -> None:
    """At a merge: wherever the guest plays or waits, the person does."""
    guest.devices.update(person=person)
    guest.subscriptions.update(person=person)
    guest.links.filter(expires=None).update(person=person)
    guest.seat_links.update(witness=person)
    guest.waits.exclude(device__waiting__person=person).update(person=person)
    WaitingGuest.objects.filter(person=person, device__person=person).delete()
