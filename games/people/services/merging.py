"""A guest turns out to be someone else as well."""

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.access import access
from games.identity import devices, old_sessions
from games.models import By, ChatLine, Drill, Person, Player, Room, Seat, Visit
from games.people.services.people import rooms_touching
from games.rooms.house_rules import services as house_rules
from games.rooms.services import seats
from games.signals import RightsChanged, publish
from games.table.services.changes import changing, note_subscriber


@transaction.atomic
def merge(*, guest: Person, person: Person) -> None:
    """Move a guest's seats, games, named rules and devices to a person, and forget the guest."""
    old_sessions.carry_over_all(guest)
    _drop_later_attempts(guest, person)
    for room_id in rooms_touching(guest):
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
