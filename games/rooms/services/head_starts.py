"""Head starts, which even out a table of young and old."""

from django.utils.translation import gettext as _

from games.access import roles, seat_rights
from games.access.roles import Who
from games.rules.reasons import InvalidRules
from games.rules.ruleset import check_head_start
from games.table.services.changes import changing
from games.web.refusals import Malformed, Refused, reason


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
