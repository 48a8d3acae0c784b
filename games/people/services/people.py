"""Who someone is: their name, their account, and deleting them."""

from django.db import IntegrityError, transaction
from django.db.models import Q
from django.utils.translation import gettext as _

from games.access import access
from games.identity import devices, old_sessions
from games.models import By, Device, DeviceLink, Person, Player, Room, Seat
from games.names import name_key
from games.rooms.services import seats
from games.table.services.changes import changing
from games.web.refusals import Refused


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


@transaction.atomic
def delete(*, person: Person, on: Device | None = None) -> None:
    """Forget a person. Games that others played stay whole, with the seat anonymised."""
    room_ids = rooms_touching(person)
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


def rooms_touching(person: Person) -> list[int]:
    """In order, so that two transactions never wait for each other's rooms."""
    touching = Seat.objects.filter(Q(person=person) | Q(pk__in=person.players.values("seat")))
    return sorted(set(touching.values_list("room", flat=True)))
