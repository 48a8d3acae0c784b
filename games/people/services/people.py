"""Who someone is: their name and their account."""

from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.identity import devices, old_sessions
from games.models import Device, Person, Room, Seat
from games.names import name_key
from games.rooms.services import seats
from games.web.refusals import Refused


@transaction.atomic
def rename(*, person: Person, name: str) -> list[Room]:
    """Rename a person and the seats that bear their name. Returns the rooms where it is taken."""
    clashes = []
    named = Seat.objects.taken().filter(holders__person=person, name_key=name_key(person.name))
    for seat in named.order_by("room"):
        try:
            seats.rename(room_id=seat.room_id, who=person.pk, seat_id=seat.pk, name=name)
        except Refused:
            clashes.append(seat.room)
    person.name, person.nameless = name, False
    person.save(update_fields=["name", "nameless"])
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
                devices.sign_out_everywhere(person, Device.Notice.PASSWORD_CHANGED, but=on)
    except IntegrityError:
        person.refresh_from_db()
        raise Refused(_("That username is taken. Choose another.")) from None
    return is_change
