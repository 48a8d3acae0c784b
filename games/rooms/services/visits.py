"""Coming and going. A visit counts until its lease ends, so a dead process leaves no ghosts."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Case, F, Max, Value, When

from games import clock
from games.access.presence import GRACE, presence_in
from games.access.roles import Who
from games.access.room_lookup import room_with_id
from games.models import Player, Room, Visit
from games.rooms.services import looks
from games.signals import PresenceChanged, publish
from games.table.services import lapses
from games.table.services.rotation import relief_for
from games.table.services.stand_ins import dismiss_stand_ins, pass_dice_on, relieved
from games.table.sql import whole_room
from games.table.timer.services import pause_or_resume

LEASE = timedelta(seconds=30)
SLACK = timedelta(seconds=5)  # spares most polls a write
KEPT = timedelta(hours=1)
USE_NOTED_EVERY = timedelta(days=1)


def connect(*, room: Room, who: Who, hidden: bool = False) -> int:
    """Count a socket in, and return its visit."""
    now = clock.now()
    earlier = list(room.visits.filter(person=who)) if who else []
    values = {"polling": False, "until": now + LEASE, "active": _last_active(earlier, now)}
    values |= _come_into_sight(room, who, hidden=hidden)
    # The page's own visit becomes its socket's, so that the lease ends when the socket does.
    page = next((visit.pk for visit in earlier if visit.polling), None)
    if page and Visit.objects.filter(pk=page, polling=True).update(**values):
        return page
    return Visit.objects.create(room=room, person_id=who, **values).pk


def set_hidden(*, room_id: int, who: Who, visit_id: int, hidden: bool) -> None:
    """A socket's page has gone out of sight, or come back into it."""
    if room := room_with_id(room_id):
        values = {"seen": clock.now()} | _come_into_sight(room, who, hidden=hidden)
        if Visit.objects.filter(pk=visit_id, hidden=not hidden).update(**values) and room.unhurried:
            apply_presence(room_id)


def disconnect(*visit_ids: int) -> None:
    now = clock.now()
    Visit.objects.filter(pk__in=visit_ids).update(until=now + GRACE, seen=_if_in_sight(now))


def disconnect_those_before(start: datetime) -> None:
    """For a process that serves alone: sockets older than it died with the one before."""
    soon = clock.now() + GRACE
    Visit.objects.filter(polling=False, until__gt=soon, until__lt=start + LEASE).update(until=soon)


def renew(visit_ids: Iterable[int]) -> set[int]:
    """Returns the rooms where a lease had run out, as it does while the database is away."""
    now, visits = clock.now(), Visit.objects.filter(pk__in=visit_ids)
    with transaction.atomic():
        lapsed = set(visits.filter(until__lte=now + GRACE).values_list("room", flat=True))
        visits.update(until=now + LEASE, seen=_if_in_sight(now))
    _forget_before(now - KEPT)
    return lapsed


def _forget_before(moment: datetime) -> None:
    """A room outlives its visits, and must still know that it is in use."""
    old = Visit.objects.filter(until__lt=moment)
    later = old.filter(until__gt=F("room__used") + USE_NOTED_EVERY)
    for room_id, last in later.values_list("room").annotate(Max("until")):
        Room.objects.filter(pk=room_id).update(used=last)
    looks.keep_looks(old)
    old.delete()


def count_page_as_present(
    *, room: Room, who: Who, lease: timedelta = LEASE, hidden: bool = False
) -> bool:
    """Count a page without a socket. True for an arrival, which may have changed the room."""
    if who is None:
        return False
    now, counting = clock.now(), _counting(room, who, hidden=hidden)
    if any(visit.until > now + GRACE for visit in counting if not visit.polling):
        return False
    return _lease(room, who, counting, lease, hidden=hidden)


def stay(*, room: Room, who: Who, lease: timedelta) -> None:
    """Count a page that follows the room's own, whose socket is open still but about to close."""
    _lease(room, who, _counting(room, who), lease)


def _counting(room: Room, who: Who, *, hidden: bool = False) -> list[Visit]:
    """A visit that is out of sight cannot stand for a page that is in it."""
    current = Visit.objects.filter(room=room, person=who, until__gt=clock.now())
    return [visit for visit in current if hidden or not visit.hidden]


def _lease(
    room: Room, who: Who, counting: list[Visit], lease: timedelta, *, hidden: bool = False
) -> bool:
    now = clock.now()
    if any(abs(visit.until - now - lease) < SLACK for visit in counting if visit.polling):
        return False
    values = _come_into_sight(room, who, hidden=hidden)
    values |= {"until": now + lease, "active": _last_active(counting, now)}
    if not Visit.objects.filter(room=room, person=who, polling=True).update(**values):
        Visit.objects.create(room=room, person_id=who, polling=True, **values)
    if not counting:
        apply_presence(room.pk)
    return not counting


def note_activity(*, room_id: int, who: Who) -> None:
    """Someone has done something other than move, so they have not walked off."""
    now = clock.now()
    if who and Visit.objects.filter(room=room_id, person=who, until__gt=now).update(active=now):
        apply_presence(room_id)


def apply_presence(room_id: int) -> None:
    """After someone came or went: suit the bots and the timer to it, and tell the room."""
    if not (room := whole_room(room_id)):
        return
    presence = presence_in(room)
    if game := room.playing:
        pause_or_resume(game, presence)
        if relieved(game, presence):
            dismiss_stand_ins(room_id=room_id)
        if relief_for(game, presence):
            pass_dice_on(room_id=room_id)
        if lapses.is_revived(game, presence):
            lapses.revive(room_id=room_id)
    publish(PresenceChanged(room_id))


def note_long_absence(room_id: int) -> None:
    """Someone may now have been away or idle for long enough that a teammate takes their dice."""
    if Player.objects.filter(game__room=room_id, game__finished=None, benched=True).exists():
        apply_presence(room_id)


def _come_into_sight(room: Room, who: Who, *, hidden: bool) -> dict[str, object]:
    """Unless the page is hidden. Returns the values for its visit."""
    if hidden:
        return {"hidden": True}
    looks.note_return(room, who)
    return {"hidden": False, "seen": clock.now()}


def _if_in_sight(now: datetime) -> Case:
    return Case(When(hidden=False, then=Value(now)), default=F("seen"))


def _last_active(visits: list[Visit], now: datetime) -> datetime:
    """Arriving is doing something. A page that reloads or reconnects by itself is not."""
    return max((visit.active for visit in visits if visit.until > now), default=now)
