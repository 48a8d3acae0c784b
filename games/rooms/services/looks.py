"""When each member of an unhurried room last looked at it, which outlasts their visits."""

from datetime import timedelta

from django.db.models import F, Max, Q, QuerySet

from games import clock
from games.access import roles
from games.access.roles import Who
from games.models import Holder, Room, Visit
from games.rooms.missed import missed_by

GLANCE = timedelta(seconds=30)  # A reload, or a glance at another app, is no absence.


def note_return(room: Room, who: Who) -> None:
    """Note that a page comes into sight. What they missed joins what they have yet to put away."""
    if not room.unhurried or not who:
        return
    theirs = Visit.objects.filter(room=room, person=who)
    lately = clock.now() - GLANCE
    if not theirs.filter(seen__gt=lately).exists():
        # A page's socket and its fetch come back together, and the other may just have been seen.
        keep_looks(theirs.filter(seen__lte=lately))
        holds = Holder.objects.filter(seat__room=room, person=who)
        start = F("missed_from") if missed_by(room, who) else F("looked")
        holds.update(missed_from=start, returned=clock.now())


def keep_looks(visits: QuerySet[Visit]) -> None:
    """Of visits that are about to be reused or forgotten."""
    known = visits.filter(room__unhurried=True, person__isnull=False, seen__isnull=False)
    for room_id, who, seen in known.values_list("room", "person").annotate(Max("seen")):
        behind = Holder.objects.filter(Q(looked=None) | Q(looked__lt=seen))
        behind.filter(seat__room=room_id, person=who).update(looked=seen)


def catch_up(*, room: Room, who: Who) -> None:
    roles.require_member(room, who)
    Holder.objects.filter(seat__room=room, person=who).update(missed_from=None)
