"""How a game begins: the order round the table, who starts, and head starts."""

from typing import Literal

from django.utils.translation import gettext as _

from games.access import roles, seat_rights
from games.access.roles import Who
from games.models import Seat
from games.rules.reasons import InvalidRules
from games.rules.ruleset import check_head_start
from games.table.services.changes import changing
from games.web.refusals import Malformed, Refused, reason

Starter = int | Literal["roll_off", "random"]  # a seat, or how one is found


def set_seating(*, room_id: int, who: Who, order: list[int], starter: Starter) -> None:
    """For the games to come. Whoever has arrived since the page was drawn sits last."""
    with changing(room_id) as room:
        roles.require_host(room, who)
        chosen = seat_rights.require_seat(room, starter) if isinstance(starter, int) else None
        if len(set(order)) < len(order):
            raise Malformed(_("That order has a seat in it twice."))
        if not set(order) <= set(room.seats.values_list("pk", flat=True)):
            raise Malformed(_("That order has a seat in it that is not of this room."))
        places = {seat_id: place for place, seat_id in enumerate(order)}
        seats = sorted(room.seating, key=lambda seat: places.get(seat.pk, len(order)))
        for place, seat in enumerate(seats):
            seat.place, seat.starts = place, seat == chosen
        Seat.objects.bulk_update(seats, ["place", "starts"])
        room.random_start = starter == "random"
        room.save(update_fields=["random_start"])


def give_head_start(*, room_id: int, who: Who, seat_id: int, points: int) -> None:
    """The seat begins each game with these points, until the host says otherwise."""
    with changing(room_id) as room:
        roles.require_host(room, who)
        if room.playing:
            raise Refused(_("A head start can only be given between games."))
        seat = seat_rights.require_seat(room, seat_id)
        try:
            check_head_start(points, room.ruleset)
        except InvalidRules as refusal:
            raise Malformed(reason(refusal)) from refusal
        seat.head_start = points
        seat.save(update_fields=["head_start"])
