"""Making an event, and getting people into it."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.access import roles, seat_rights
from games.access.roles import Who
from games.events.selectors import entrants_of, event_in
from games.models import Event, Person, Room
from games.names import name_key
from games.rooms.house_rules.named import NamedRules
from games.rooms.services import occupancy, rooms, witnessing
from games.table.services.changes import AlreadyDone, changing
from games.web.refusals import Refused

MOST_ENTRANTS = 200


@transaction.atomic
def create_event(
    *,
    person: Person,
    name: str,
    event_name: str,
    rules: NamedRules,
    table_size: int,
    real_dice: bool,
    made_by: str,
) -> Room:
    """Make an event, and return its hall. Its organiser does not play until they join."""
    hall = rooms.create_room(
        person=person,
        name=name,
        rules=rules.rules,
        rules_name=rules.name,
        room_name=event_name,
        only_keeps_score=True,
        real_dice=real_dice,
        made_by=made_by,
        part=Room.Part.HALL,
    )
    Event.objects.create(hall=hall, table_size=table_size)
    return hall


def set_up(*, room_id: int, who: Who, table_size: int, by_wins: bool) -> None:
    with changing(room_id) as hall:
        roles.require_host(hall, who)
        Event.objects.filter(pk=event_in(hall).pk).update(table_size=table_size, by_wins=by_wins)


def join(*, room_id: int, who: int, name: str) -> None:
    """Enter under a name. One that was typed for someone asks for that place."""
    with changing(room_id) as hall:
        event_in(hall)
        namesake = next((seat for seat in hall.roster if seat.name_key == name_key(name)), None)
        roles.require_not_removed(hall, who)
        if not namesake:
            _require_space(hall, 1)
            seat_rights.check_new_seat(hall, who)
            seat = (
                occupancy.seat_typed_name if roles.own_seats(hall, who) else occupancy.seat_person
            )
            seat(hall, name, who)
        elif namesake in roles.seats_of(hall, who):
            if not namesake.sitting_out:
                raise AlreadyDone
            _require_space(hall, 1)
            namesake.sitting_out = False
            namesake.save(update_fields=["sitting_out"])
        elif hall.holders.people(namesake):
            text = _(
                "Someone here is already called %(name)s. Add an initial. "
                "If that is you, look under “Already on the list?”."
            )
            raise Refused(text % {"name": namesake})
        else:
            witnessing.claim(hall, namesake, who)


def add(*, room_id: int, who: Who, names: list[str]) -> None:
    """Enter all these names, or none. Those that are in already stay as they are."""
    with changing(room_id) as hall:
        event_in(hall)
        roles.require_member(hall, who)
        there = {seat.name_key for seat in hall.roster}
        if not (new := [name for name in names if name_key(name) not in there]):
            raise AlreadyDone
        _require_space(hall, len(new))
        for name in new:
            seat_rights.check_new_seat(hall, who)
            occupancy.seat_typed_name(hall, name, who)


def _require_space(hall: Room, more: int) -> None:
    if (count := len(entrants_of(hall)) + more) > MOST_ENTRANTS:
        text = _("An event can have %(most)d entrants at most. That would make %(count)d.")
        raise Refused(text % {"most": MOST_ENTRANTS, "count": count})
