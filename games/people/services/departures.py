"""Deleting a person, or merging a guest into one.

They depart in one short transaction, after which no browser is them. Their rooms follow a step at a
time, since SQLite makes every move wait for a step. The pacer finishes whatever a request leaves.
"""

import time
from itertools import count

from django.db import transaction

from games.identity import devices, old_sessions
from games.models import ChatLine, Device, HistoryEntry, Holder, Person
from games.people.services import erasing, merging
from games.signals import RightsChanged, publish
from games.table.services.changes import note_subscriber
from games.web.background import Background

STEPS_IN_A_REQUEST = 20
PAUSE = 0.03  # seconds between steps. A move that SQLite made wait tries again every 25 ms.


def delete(*, person: Person, on: Device | None = None) -> None:
    """Forget a person. Games that others played stay whole, with the seat anonymised."""
    with transaction.atomic():
        devices.sign_out_everywhere(person, Device.Notice.DELETED, but=on)
        if on:
            devices.step_back(on)
        _depart(person, heir=None)
    _go_on(person.pk, STEPS_IN_A_REQUEST)


def merge(*, guest: Person, person: Person) -> bool:
    """Pass all that is a guest's to a person. False if some rooms have yet to follow."""
    with transaction.atomic():
        old_sessions.carry_over_all(guest)
        merging.pass_on_belongings(guest, person)
        _depart(guest, heir=person)
    if person.subscriptions.exists():
        note_subscriber(person.pk)
    return _go_on(guest.pk, STEPS_IN_A_REQUEST)


def resume() -> None:
    """Go on, in the background, with any departure that is unfinished."""
    if Person.objects.filter(departed=True).exists():
        _finisher.wake()


def finish() -> None:
    while person := Person.objects.filter(departed=True).first():
        _go_on(person.pk)


_finisher = Background(finish)


def _depart(person: Person, heir: Person | None) -> None:
    person.departed, person.heir, person.username, person.name = True, heir, None, ""
    person.set_unusable_password()
    person.save(update_fields=["departed", "heir", "username", "name", "password"])
    person.links.all().delete()
    Person.objects.filter(heir=person).update(heir=heir)
    publish(RightsChanged(person.pk))


def _go_on(person_id: int, most_steps: int | None = None) -> bool:
    for step in count(1):
        if _step(person_id):
            return True
        if step == most_steps:
            break
        time.sleep(PAUSE)
    return False


@transaction.atomic
def _step(person_id: int) -> bool:
    """Deal with one room, or else forget the person. True once that is done."""
    if not (person := Person.objects.select_for_update(no_key=True).filter(pk=person_id).first()):
        return True
    held = Holder.objects.filter(person=person).values_list("seat__room", flat=True)
    played = HistoryEntry.objects.filter(person=person).values_list("game__room", flat=True)
    owned = person.rooms.values_list("pk", flat=True)
    if not (room_id := held.last() or played.last() or owned.last()):
        if person.heir:
            ChatLine.objects.filter(author=person).update(author=person.heir)
        person.delete()
        return True
    if person.heir:
        merging.pass_on_room(room_id, person, person.heir)
    else:
        erasing.erase_from_room(room_id, person)
    return False
