"""Coming and going. A visit counts until its lease ends, so a dead process leaves no ghosts."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Max

from games import clock
from games.common.access import Who
from games.common.events import PresenceChanged, publish
from games.common.presence import GRACE, presence_in
from games.common.room_lookup import rooms
from games.models import Room, Visit
from games.table.services.lineup import dismiss_stand_ins
from games.table.services.timer import pause_or_resume

LEASE = timedelta(seconds=30)
SLACK = timedelta(seconds=5)  # spares most polls a write
KEPT = timedelta(hours=1)
USE_NOTED_EVERY = timedelta(days=1)


def connect(*, room_id: int, who: Who) -> int:
    """Count a socket in, and return its visit."""
    now = clock.now()
    with transaction.atomic():
        visits = Visit.objects.filter(room=room_id, person=who)
        (visits.filter(polling=True) | visits.filter(until__lte=now)).delete()
        visit = Visit.objects.create(room_id=room_id, person_id=who, until=now + LEASE)
    return visit.pk


def disconnect(visit_id: int) -> None:
    Visit.objects.filter(pk=visit_id).update(until=clock.now() + GRACE)


def renew(visit_ids: Iterable[int]) -> set[int]:
    """Returns the rooms where a lease had run out, as it does while the database is away."""
    now, visits = clock.now(), Visit.objects.filter(pk__in=visit_ids)
    with transaction.atomic():
        lapsed = set(visits.filter(until__lte=now + GRACE).values_list("room", flat=True))
        visits.update(until=now + LEASE)
    _forget_before(now - KEPT)
    return lapsed


def _forget_before(moment: datetime) -> None:
    """A room outlives its visits, and must still know that it is in use."""
    old = Visit.objects.filter(until__lt=moment)
    news = old.filter(until__gt=F("room__used") + USE_NOTED_EVERY)
    for room_id, last in news.values_list("room").annotate(Max("until")):
        Room.objects.filter(pk=room_id).update(used=last)
    old.delete()


def count_page_as_present(*, room: Room, who: Who) -> bool:
    """Count a page without a socket. True for an arrival, which may have changed the room."""
    if who is None:
        return False
    now = clock.now()
    visits = Visit.objects.filter(room=room, person=who)
    counting = list(visits.filter(until__gt=now))
    if any(visit.until > now + (LEASE - SLACK if visit.polling else GRACE) for visit in counting):
        return False
    if not visits.filter(polling=True).update(until=now + LEASE):
        Visit.objects.create(room=room, person_id=who, polling=True, until=now + LEASE)
    if not counting:
        apply_presence(room.pk)
    return not counting


def apply_presence(room_id: int) -> None:
    """After someone came or went: suit the bots and the timer to it, and tell the room."""
    room = rooms().filter(pk=room_id).first()
    if not room:
        return
    presence = presence_in(room_id)
    if game := room.playing:
        if any(player.stand_in and presence.here(player.person_id) for player in game.lineup):
            dismiss_stand_ins(room_id=room_id, people=presence.people)
        else:
            pause_or_resume(game, presence)
    publish(PresenceChanged(room_id))
