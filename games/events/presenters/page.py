"""An event's page, as one viewer has it."""

from dataclasses import dataclass

from games.access import roles
from games.access.offers import LASTING, allowed
from games.access.presence import presence_in
from games.access.roles import Who
from games.events.presenters.tables import Place, Progress, places_of, present_progress
from games.events.selectors import (
    Sitting,
    can_close,
    entrants_of,
    has_room,
    latest_round,
    sittings_in,
)
from games.models import Event, Round, Seat
from games.rooms.house_rules.presenters.words import rules_name
from games.rooms.presenters.newcomers import Newcomers, present_newcomers


@dataclass(frozen=True)
class You:
    seats: list[Seat]
    own: Seat | None
    helper: bool
    removed: bool


@dataclass(frozen=True)
class Running:
    """What the organiser and the helpers see of the round that is on."""

    tables: list[Progress]
    playing: int
    can_ring: bool
    can_take_back: bool
    with_room: list[Sitting]
    unseated: list[Seat]  # while any table has room for them


@dataclass(frozen=True)
class EventPage:
    you: You
    newcomers: Newcomers
    round: Round | None
    rules: str
    entrants: list[Seat]
    places: list[Place]
    running: Running

    @property
    def rounds(self) -> int:
        return self.round.number if self.round else 0


@dataclass(frozen=True)
class Entrant:
    seat: Seat
    may: list[str]  # of `offers.LASTING`
    sitting: Sitting | None


def present_event(event: Event, who: Who) -> EventPage:
    hall, round_ = event.hall, latest_round(event)
    seats, helper = roles.seats_of(hall, who), roles.is_host(hall, who)
    own = next(iter(roles.own_seats(hall, who)), None)
    return EventPage(
        You(seats, own, helper, removed=not seats and roles.is_removed(hall, who)),
        present_newcomers(hall, who, presence_in(hall)),
        round_,
        rules_name(hall.ruleset, hall.rules_name),
        entrants_of(hall),
        places_of(hall, who),
        _running(event, sittings_in(round_) if helper else []),
    )


def present_entrant(event: Event, page: EventPage, who: Who, seat: Seat) -> Entrant:
    sittings = (table.sitting for table in page.running.tables)
    may = allowed(LASTING, event.hall, who, presence_in(event.hall), seat)
    return Entrant(seat, may, next((one for one in sittings if one.player_of(seat)), None))


def _running(event: Event, sittings: list[Sitting]) -> Running:
    with_room = [one for one in sittings if has_room(event, one)]
    seated = {entrant for one in sittings for entrant in one.entrant_ids}
    return Running(
        list(map(present_progress, sittings)),
        playing=sum(not one.game.finished for one in sittings),
        can_ring=any(can_close(one.game) for one in sittings),
        can_take_back=bool(sittings) and not any(one.has_begun for one in sittings),
        with_room=with_room,
        unseated=[seat for seat in entrants_of(event.hall) if with_room and seat.pk not in seated],
    )
