"""Where people sit in the round that is on, and how each table stands."""

from dataclasses import dataclass
from datetime import timedelta

from django.utils.translation import gettext as _

from games import clock
from games.access import roles
from games.access.roles import Who
from games.events.selectors import Sitting, event_in, latest_round, sittings_of
from games.language.numbers import number
from games.models import Player, Room, Seat
from games.table.presenters.ending import result_headline

HOLDING_UP = timedelta(minutes=1)


@dataclass(frozen=True)
class Place:
    """Where one entrant sits."""

    seat: Seat
    sitting: Sitting
    others: list[Player]


@dataclass(frozen=True)
class Progress:
    sitting: Sitting
    words: str
    holding_up: Player | None = None
    minutes: int = 0


def places_of(hall: Room, who: Who) -> list[Place]:
    """Return the tables, in the latest round, of those whom this device answers for."""
    seats = [seat for seat in roles.seats_of(hall, who) if _is_theirs(hall, seat, who)]
    return [
        Place(seat, sitting, [one for one in sitting.players if one != own])
        for sitting in sittings_of(seats, latest_round(event_in(hall)))
        for seat in seats
        if (own := sitting.player_of(seat))
    ]


def _is_theirs(hall: Room, seat: Seat, who: Who) -> bool:
    """A helper may have typed every name, and has the list of all tables for those."""
    return who in (
        hall.holders.people(seat) if roles.is_host(hall, who) else hall.holders.keepers(seat)
    )


def present_progress(sitting: Sitting) -> Progress:
    game, state = sitting.game, sitting.game.state
    if game.finished:
        return Progress(sitting, result_headline(game))
    if state.last_round:
        words = _("Last round")
    elif not sitting.has_begun:
        words = _("Not begun")
    elif state.round:
        words = _("Round %(round)d of %(all)d") % {"round": state.round, "all": state.rules.rounds}
    else:
        words = _("The leader has %(points)s") % {
            "points": number(max(one.score for one in state.players))
        }
    waited = clock.now() - game.waiting_since
    on_paper = game.real_dice and not sitting.has_begun
    late = game.mover if waited >= HOLDING_UP and not on_paper else None
    return Progress(sitting, words, late, waited // timedelta(minutes=1))
