"""The order round the table, and who starts."""

from typing import Literal

from games.access import access
from games.access.access import Who
from games.models import Seat
from games.table.services.changes import changing

Starter = int | Literal["roll_off", "random"]  # a seat, or how one is found


def set_seating(*, room_id: int, who: Who, order: list[int], starter: Starter) -> None:
    """For the games to come. Whoever has arrived since the page was drawn sits last."""
    with changing(room_id) as room:
        access.require_owner(room, who)
        chosen = access.require_seat(room, starter) if isinstance(starter, int) else None
        places = {seat_id: place for place, seat_id in enumerate(order)}
        seats = sorted(room.seating, key=lambda seat: places.get(seat.pk, len(order)))
        for place, seat in enumerate(seats):
            seat.place, seat.starts = place, seat == chosen
        Seat.objects.bulk_update(seats, ["place", "starts"])
        room.random_start = starter == "random"
        room.save(update_fields=["random_start"])
