"""Passing what is a guest's to the person that they turn out to be."""

from datetime import datetime

from django.db.models import Exists, OuterRef

from games.access import roles
from games.identity import devices
from games.models import Drill, HistoryEntry, Holder, Person, Room, Seat, Veto, Visit
from games.rooms.house_rules import services as house_rules
from games.rooms.services import hosting, occupancy
from games.signals import RightsChanged, publish
from games.table.services.changes import changing


def pass_on_belongings(guest: Person, person: Person) -> None:
    """Pass on what is of no one room: devices, keys, named rules and practice."""
    theirs = Drill.objects.filter(person=person, game=OuterRef("game"), move=OuterRef("move"))
    Drill.objects.filter(~Exists(theirs), person=guest).update(person=person)
    house_rules.pass_on(guest, person)
    guest.mutes.exclude(room__mutes__person=person).update(person=person)
    Visit.objects.filter(person=guest).update(person=person)
    devices.pass_on(guest, person)


def pass_on_room(room_id: int, guest: Person, person: Person) -> None:
    with changing(room_id) as room:
        _settle_bans(room, guest, person)
        if room.owner_id == guest.pk:
            _pass_on_ownership(room, person)
        _pass_on_history(room, guest, person)
        _pass_on_seats(room, guest, person)
        room.chat.filter(author=guest).update(author=person)
        publish(RightsChanged(person.pk))
    spare = Room.objects.filter(day=room.day, owner=None, seats__holders__person=person)
    for attempt in spare.filter(game__finished=None) if room.day else ():
        attempt.games.all().delete()
        attempt.delete()


def _settle_bans(room: Room, guest: Person, person: Person) -> None:
    """See that a merge neither brings back someone who was removed, nor shuts out a member."""
    removed = room.seats.filter(status=Seat.Status.REMOVED)
    if roles.seats_of(room, person.pk) or roles.is_host(room, guest.pk):
        removed.filter(holders__person__in=[guest, person]).update(status=Seat.Status.LEFT)
    elif roles.is_removed(room, person.pk):
        for seat in roles.own_seats(room, guest.pk):
            if len(room.holders.people(seat)) > 1:
                occupancy.let_go(room, seat, guest.pk)
            elif seat in room.roster:
                hosting.put_out(room, seat)


def _pass_on_ownership(room: Room, person: Person) -> None:
    """Where both have tried one day's challenge, the attempt that was finished first counts.

    The other is left without an owner. If it is finished, it stays in their history.
    """
    rival = person.rooms.filter(day=room.day).first() if room.day else None
    attempts = sorted(filter(None, [rival, room]), key=_standing)
    Room.objects.filter(pk__in=[later.pk for later in attempts[1:]]).update(owner=None)
    Room.objects.filter(pk=attempts[0].pk).update(owner=person)


def _standing(attempt: Room) -> tuple[bool, datetime]:
    finished = attempt.game and attempt.game.finished
    return not finished, finished or attempt.created


def _pass_on_history(room: Room, guest: Person, person: Person) -> None:
    """List each game once: as played, if either of the two played it."""
    entries = HistoryEntry.objects.filter(game__room=room)
    guests, persons = entries.filter(person=guest), entries.filter(person=person)
    persons.filter(played=False, game__in=guests.values("game")).delete()
    twice = persons.filter(game__in=guests.filter(inherited_by=None).values("game"))
    twice.update(inherited_by=None)
    guests.filter(game__in=persons.values("game")).delete()
    guests.update(person=person)


def _pass_on_seats(room: Room, guest: Person, person: Person) -> None:
    """Of a seat that both hold, the earlier hold stays."""
    holders = Holder.objects.filter(seat__room=room)
    held = set()
    for holder in holders.filter(person__in=[guest, person]).order_by("pk"):
        if holder.seat_id in held:
            holder.delete()
        held.add(holder.seat_id)
    holders.filter(person=guest).update(person=person)
    room.seats.filter(appointer=guest).update(appointer=person)
    vetoes = Veto.objects.filter(holder__seat__room=room)
    vetoes.filter(person=guest).exclude(holder__vetoes__person=person).update(person=person)
    vetoes.filter(person=person, holder__person=person).delete()
