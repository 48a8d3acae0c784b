"""What the pages of other parts show of an event."""

from dataclasses import dataclass

from django.template import Context, Library

from games.events.presenters.tables import Place, places_of
from games.events.selectors import hall_of
from games.models import EventTable, Room

register = Library()


@dataclass(frozen=True)
class AtEvent:
    hall: Room | None
    table: EventTable | None  # unless its round was taken back
    elsewhere: list[Place]  # where the viewer sits now, if that is not here


@register.simple_tag(takes_context=True)
def at_event(context: Context, room: Room) -> AtEvent:
    hall, table = (
        hall_of(room),
        EventTable.objects.filter(room=room).select_related("round").first(),
    )
    places = places_of(hall, context["request"].user.pk) if hall else []
    here = any(place.sitting.room == room for place in places)
    return AtEvent(hall, table, [] if here else places)


register.simple_tag(hall_of, name="event_of")
