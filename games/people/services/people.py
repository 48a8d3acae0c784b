"""Who someone is: guests, accounts, other devices, merging and deleting."""

import hashlib
import secrets
from datetime import timedelta

from django.db import IntegrityError, transaction
from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _

from games import clock
from games.common import access, devices, old_sessions
from games.common.events import RightsChanged, publish
from games.common.refusals import Refused
from games.models import By, ChatLine, Device, DeviceLink, Drill, Person, Player, Room, Seat, Visit
from games.names import name_key
from games.rooms.house_rules import services as house_rules
from games.rooms.services import seats
from games.table.services.changes import changing, note_subscriber

LINK_LIFE = timedelta(minutes=10)


@transaction.atomic
def rename(*, person: Person, name: str) -> list[Room]:
    """Rename a person and the seats that bear their name. Returns the rooms where it is taken."""
    clashes = []
    named = person.seats.filter(status=Seat.Status.TAKEN, name_key=name_key(person.name))
    for seat in named.order_by("room"):
        try:
            seats.rename(room_id=seat.room_id, who=person.pk, seat_id=seat.pk, name=name)
        except Refused:
            clashes.append(seat.room)
    person.name = name
    person.save(update_fields=["name"])
    return clashes


def set_credentials(*, person: Person, username: str, password: str, on: Device | None) -> bool:
    """A first password signs nobody out. True for a change, which spares only the device `on`."""
    is_change = bool(person.username)
    if not is_change:
        old_sessions.carry_over_all(person)
    person.username = Person.normalize_username(username)
    person.set_password(password)
    try:
        with transaction.atomic():
            person.save(update_fields=["username", "password"])
            if is_change:
                DeviceLink.objects.filter(person=person).delete()
                devices.sign_out_everywhere(person, Device.Notice.PASSWORD_CHANGED, but=on)
    except IntegrityError:
        person.refresh_from_db()
        raise Refused(_("That username is taken. Choose another.")) from None
    return is_change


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


@transaction.atomic
def merge(*, guest: Person, person: Person) -> None:
    """Move a guest's seats, games, named rules and devices to a person, and forget the guest."""
    old_sessions.carry_over_all(guest)
    _drop_later_attempts(guest, person)
    for room_id in _rooms_touching(guest):
        with changing(room_id) as room:
            # A merge must not bring back someone who was removed, nor shut out a member.
            if access.is_removed(room, person.pk):
                for seat in access.seats_of(room, guest.pk):
                    seats.vacate(room, seat, Seat.Status.REMOVED, By.HOST)
            elif access.seats_of(room, person.pk):
                guest.seats.filter(room=room, status=Seat.Status.REMOVED).update(
                    status=Seat.Status.LEFT
                )
            Room.objects.filter(pk=room_id, owner=guest).update(owner=person)
            guest.seats.filter(room=room).update(person=person)
            room.former_hosts.filter(person=guest).update(person=person)
    shared = Player.objects.filter(person=person, own=True).values("game")
    guest.players.filter(game__in=shared).update(own=False)
    guest.players.update(person=person)
    ChatLine.objects.filter(author=guest).update(author=person)
    Visit.objects.filter(person=guest).update(person=person)
    _pass_on_drills(guest, person)
    house_rules.pass_on(guest, person)
    guest.mutes.exclude(room__mutes__person=person).update(person=person)
    devices.pass_on(guest, person)
    if person.subscriptions.exists():
        note_subscriber(person.pk)
    publish(RightsChanged(guest.pk))
    publish(RightsChanged(person.pk))
    guest.delete()


@transaction.atomic
def delete(*, person: Person, on: Device | None = None) -> None:
    """Forget a person. Games that others played stay whole, with the seat anonymised."""
    room_ids = _rooms_touching(person)
    for room_id in room_ids:
        with changing(room_id) as room:
            for seat in access.seats_of(room, person.pk):
                seats.vacate(room, seat, Seat.Status.LEFT, By.PERSON)
            person.seats.filter(room=room).update(name="", name_key="")
            theirs = Q(person=person) | Q(seat__person=person)
            Player.objects.filter(theirs, game__room=room).update(name="")
    devices.sign_out_everywhere(person, Device.Notice.DELETED, but=on)
    if on:
        devices.step_back(on)
    person.delete()
    for room in Room.objects.filter(pk__in=room_ids):
        if not (
            room.seats.exclude(person=None).exists()
            or Player.objects.filter(game__room=room).exclude(person=None).exists()
        ):
            room.games.all().delete()
            room.delete()


def _drop_later_attempts(guest: Person, person: Person) -> None:
    """Where both have tried one day's challenge, the attempt that began first stands."""
    days = set()
    attempts = Room.objects.filter(owner__in=[guest, person], day__isnull=False)
    for room in attempts.select_for_update().order_by("created", "pk"):
        if room.day in days:
            room.games.all().delete()
            room.delete()
        days.add(room.day)


def _pass_on_drills(guest: Person, person: Person) -> None:
    theirs = Drill.objects.filter(person=person, game=OuterRef("game"), move=OuterRef("move"))
    Drill.objects.filter(~Exists(theirs), person=guest).update(person=person)


def _rooms_touching(person: Person) -> list[int]:
    """In order, so that two transactions never wait for each other's rooms."""
    touching = Seat.objects.filter(Q(person=person) | Q(pk__in=person.players.values("seat")))
    return sorted(set(touching.values_list("room", flat=True)))


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
