"""Before devices, Django's session said who a browser was. Each becomes a device when it is met.

The session's key becomes the device's secret, so the browser needs no reply to stay who it is.
"""

from collections.abc import Collection

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from games.identity import devices
from games.models import Device, Person

FORMER_GUESTS = "former_guests"


def carry_over(keys: Collection[str]) -> None:
    for session in _unexpired().filter(pk__in=keys):
        _carry_over(session)


def carry_over_all(person: Person) -> None:
    """Before a change that would make strangers of a person's browsers that have yet to come."""
    theirs = [session for session in _unexpired().iterator() if person.pk in people_in(session)]
    for session in theirs:
        _carry_over(session)


def stand_in(keys: Collection[str]) -> dict[str, Device]:
    """Unsaved devices, for looking while nothing can be written."""
    sessions = _unexpired().filter(pk__in=keys)
    return {session.pk: Device(person=_signed_in(session)[0]) for session in sessions}


def people_in(session: Session) -> list[int]:
    """Who it is, and then its waiting guests, latest first."""
    data = session.get_decoded()
    return [int(data[SESSION_KEY]), *data.get(FORMER_GUESTS, [])] if SESSION_KEY in data else []


@transaction.atomic
def _carry_over(session: Session) -> None:
    # Of two requests at once, only one deletes it. One signed with another key is left for that.
    if not (ids := people_in(session)) or not Session.objects.filter(pk=session.pk).delete()[0]:
        return
    device = devices.claim(session.pk)
    guests = Person.objects.in_bulk(ids[1:])
    devices.keep_waiting(device, [guests[pk] for pk in dict.fromkeys(ids[1:]) if pk in guests])
    person, notice = _signed_in(session)
    if person:
        devices.give(device, person)
    else:
        devices.step_back(device, notice)


def _signed_in(session: Session) -> tuple[Person | None, str]:
    """Its person, or why it no longer has one."""
    data = session.get_decoded()
    person = Person.objects.filter(pk=data.get(SESSION_KEY, 0)).first()
    if not person:
        return None, Device.Notice.DELETED
    if not constant_time_compare(data.get(HASH_SESSION_KEY, ""), person.get_session_auth_hash()):
        return None, Device.Notice.PASSWORD_CHANGED
    return person, ""


def _unexpired() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__gt=timezone.now())
