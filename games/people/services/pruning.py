"""Forgetting what was never used. No game is ever pruned, nor anyone who has played one."""

from datetime import datetime, timedelta

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce

from games import clock
from games.identity import devices, old_sessions
from games.models import (
    ChatLine,
    Device,
    DeviceLink,
    Game,
    HistoryEntry,
    Holder,
    Person,
    Room,
    Round,
    Seat,
    SeatClaim,
    Visit,
)
from games.people.services import departures
from games.rooms.services.visits import USE_NOTED_EVERY


def prune(*, age: timedelta, dry_run: bool = False) -> dict[str, int]:
    """Returns how many of each kind went. One at a time, so that play never waits for long."""
    now = clock.now()
    rooms, links = _empty_rooms(now - age), DeviceLink.objects.filter(expires__lte=now)
    guests = _idle_guests(now - age, rooms)
    room_ids, guest_ids = _ids(rooms), _ids(guests)
    counts = {"rooms": len(room_ids), "guests": len(guest_ids), "sign-in links": links.count()}
    if dry_run:
        return counts | {
            "devices": _dead_devices(now, age, going=guests).count(),
            "sessions": len(_dead_sessions(now, going=guest_ids)),
        }
    # Each is locked and then looked at again, since someone may just have come back.
    for room_id in room_ids:
        with transaction.atomic():
            Room.objects.select_for_update().filter(pk=room_id).exists()
            rooms.filter(pk=room_id).delete()
    for guest_id in guest_ids:
        with transaction.atomic():
            Person.objects.select_for_update().filter(pk=guest_id).exists()
            if guest := guests.filter(pk=guest_id).first():
                departures.delete(person=guest)
    links.delete()
    dead = _dead_devices(now, age, going=Person.objects.none())
    device_ids = _ids(dead)
    for device_id in device_ids:
        with transaction.atomic():
            Device.objects.select_for_update().filter(pk=device_id).exists()
            dead.filter(pk=device_id).delete()
    sessions = _dead_sessions(now, going=set())
    for key in sessions:
        Session.objects.filter(pk=key).delete()
    return counts | {"devices": len(device_ids), "sessions": len(sessions)}


def _empty_rooms(since: datetime) -> QuerySet[Room]:
    """No game was ever started in them, and nobody has lately come, spoken or looked in."""
    room = OuterRef("pk")
    return Room.objects.filter(
        ~Exists(Game.objects.filter(room=room)),
        ~Exists(Round.objects.filter(event__hall=room)),
        ~Exists(Seat.objects.filter(room=room, arrived__gt=since)),
        ~Exists(ChatLine.objects.filter(room=room, at__gt=since)),
        ~Exists(Visit.objects.filter(room=room, until__gt=since)),
        used__lte=since - USE_NOTED_EVERY,
    )


def _idle_guests(since: datetime, going: QuerySet[Room]) -> QuerySet[Person]:
    """Return those who never played or lately came, with no key and no seat that stays."""
    person = OuterRef("pk")
    holds = Holder.objects.filter(person=person)
    seats = holds.of_members() | holds.filter(seat__status=Seat.Status.REMOVED)
    return Person.objects.filter(
        ~Exists(HistoryEntry.objects.filter(person=person)),
        ~Exists(DeviceLink.objects.filter(person=person, expires=None)),
        ~Exists(SeatClaim.objects.waiting().filter(person=person)),
        ~Exists(seats.exclude(seat__room__in=going)),
        ~Exists(Visit.objects.filter(person=person, until__gt=since)),
        ~Exists(Device.objects.filter(person=person, seen__gt=since - devices.SEEN_EVERY)),
        username=None,
        created__lte=since,
    )


def _dead_devices(now: datetime, age: timedelta, going: QuerySet[Person]) -> QuerySet[Device]:
    """Their cookie has run out, or they have not lately come and have nobody left to be."""
    staying = Person.objects.exclude(pk__in=going)
    device = OuterRef("pk")
    is_nobody = ~Exists(staying.filter(devices=device)) & ~Exists(
        staying.filter(waits__device=device)
    )
    return Device.objects.annotate(last=Coalesce("seen", "created")).filter(
        Q(last__lte=now - devices.LIFE) | (Q(last__lte=now - age) & is_nobody)
    )


def _dead_sessions(now: datetime, going: set[int]) -> list[str]:
    """Those from before devices that have expired, or whose people are all gone or going."""
    expired, holders = [], {}
    for session in Session.objects.iterator():
        if session.expire_date <= now:
            expired.append(session.pk)
        elif person_ids := old_sessions.people_in(session):
            holders[session.pk] = person_ids
    staying = _ids(Person.objects.all()) - going
    return expired + [key for key, person_ids in holders.items() if staying.isdisjoint(person_ids)]


def _ids(rows: QuerySet[Room] | QuerySet[Person] | QuerySet[Device]) -> set[int]:
    return set(rows.values_list("pk", flat=True))
