"""Forgetting what was never used. No game is ever pruned, nor anyone who has played one."""

from datetime import datetime, timedelta

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games import clock
from games.models import ChatLine, DeviceLink, Game, Person, Player, Room, Seat, Visit
from games.people.services import people


def prune(*, age: timedelta, dry_run: bool = False) -> dict[str, int]:
    """Returns how many of each kind went. One at a time, so that play never waits for long."""
    now = clock.now()
    rooms, links = _empty_rooms(now - age), DeviceLink.objects.filter(expires__lte=now)
    guests = _idle_guests(now - age, rooms)
    room_ids, guest_ids = _ids(rooms), _ids(guests)
    counts = {"rooms": len(room_ids), "guests": len(guest_ids), "sign-in links": links.count()}
    if dry_run:
        return counts | {"sessions": len(_dead_sessions(now, going=guest_ids))}
    # Each is locked and then looked at again, since someone may just have come back.
    for room_id in room_ids:
        with transaction.atomic():
            Room.objects.select_for_update().filter(pk=room_id).exists()
            rooms.filter(pk=room_id).delete()
    for guest_id in guest_ids:
        with transaction.atomic():
            Person.objects.select_for_update().filter(pk=guest_id).exists()
            if guest := guests.filter(pk=guest_id).first():
                people.delete(person=guest)
    links.delete()
    sessions = _dead_sessions(now, going=set())
    for key in sessions:
        Session.objects.filter(pk=key).delete()
    return counts | {"sessions": len(sessions)}


def _empty_rooms(since: datetime) -> QuerySet[Room]:
    """No game was ever started in them, and nobody has lately come, spoken or looked in."""
    room = OuterRef("pk")
    return Room.objects.filter(
        ~Exists(Game.objects.filter(room=room)),
        ~Exists(Seat.objects.filter(room=room, arrived__gt=since)),
        ~Exists(ChatLine.objects.filter(room=room, at__gt=since)),
        ~Exists(Visit.objects.filter(room=room, until__gt=since)),
        created__lte=since,
    )


def _idle_guests(since: datetime, going: QuerySet[Room]) -> QuerySet[Person]:
    """They never played, and hold no seat in a room that stays."""
    person = OuterRef("pk")
    seats = Seat.objects.filter(person=person).exclude(status=Seat.Status.LEFT)
    return Person.objects.filter(
        ~Exists(Player.objects.filter(person=person)),
        ~Exists(seats.exclude(room__in=going)),
        ~Exists(Visit.objects.filter(person=person, until__gt=since)),
        username=None,
        created__lte=since,
    )


def _dead_sessions(now: datetime, going: set[int]) -> list[str]:
    """Those that have expired, and those of people who are gone or going."""
    expired, holders = [], {}
    for session in Session.objects.iterator():
        if session.expire_date <= now:
            expired.append(session.pk)
        elif person_id := session.get_decoded().get(SESSION_KEY):
            holders[session.pk] = int(person_id)
    # Read last, so that it knows of every person who had a session above.
    staying = _ids(Person.objects.all()) - going
    return expired + [key for key, person_id in holders.items() if person_id not in staying]


def _ids(rows: QuerySet[Room] | QuerySet[Person]) -> set[int]:
    return set(rows.values_list("pk", flat=True))
