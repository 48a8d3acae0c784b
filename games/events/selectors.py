"""Reading an event: its entrants, and its rounds with their tables."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from django.db.models import Count, Q, QuerySet, Sum
from django.utils.translation import gettext as _

from games.history.selectors.history import one_for_each_seat
from games.models import Event, EventTable, Game, Player, Room, Round, Seat
from games.table.selectors import with_lineups
from games.web.refusals import NotFound


@dataclass(frozen=True)
class Sitting:
    """One table in one round."""

    round: Round
    number: int
    room: Room
    game: Game

    @property
    def players(self) -> list[Player]:
        return one_for_each_seat([player for player in self.game.lineup if not player.struck])

    @property
    def entrant_ids(self) -> list[int]:
        return [player.seat.entrant_id for player in self.players if player.seat.entrant_id]

    @property
    def has_begun(self) -> bool:
        return has_begun(self.game)

    def player_of(self, entrant: Seat) -> Player | None:
        return next((one for one in self.players if one.seat.entrant_id == entrant.pk), None)


def has_begun(game: Game) -> bool:
    """Tell whether anyone has played. Coming, going and the bell are not play."""
    turns = game.recent_turns
    played = game.state.turns > len(turns) or any(
        turn.outcome not in ("leave", "stop") for turn in turns
    )
    return played or bool(game.roll_count) or not game.has_moves


def can_close(game: Game) -> bool:
    """Tell whether the bell could still call a game's last round."""
    return not game.finished and not game.state.last_round


def has_room(event: Event, sitting: Sitting) -> bool:
    is_open = can_close(sitting.game) and not sitting.round.is_final
    return is_open and len(sitting.game.still_in) < event.table_size


def event_in(hall: Room) -> Event:
    if hall.part != Room.Part.HALL:
        raise NotFound(_("There is no event with that code. Check it, or ask for the link again."))
    return hall.event


def hall_of(table: Room) -> Room | None:
    is_table = table.part in (Room.Part.TABLE, Room.Part.PAST_TABLE)
    return Room.objects.filter(seats__at_tables__room=table).first() if is_table else None


def entrants_of(hall: Room) -> list[Seat]:
    """Return those who play the next round."""
    return [seat for seat in hall.roster if not seat.sitting_out]


def latest_round(event: Event) -> Round | None:
    return event.rounds.order_by("number").last()


def sittings_in(round_: Round | None) -> list[Sitting]:
    return _sittings(EventTable.objects.filter(round=round_)) if round_ else []


def all_rounds(event: Event) -> dict[Round, list[Sitting]]:
    sittings = _sittings(EventTable.objects.filter(round__event=event))
    return {round_: list(own) for round_, own in groupby(sittings, lambda one: one.round)}


def sittings_of(entrants: Iterable[Seat], round_: Round | None) -> list[Sitting]:
    """Return the tables at which any of these play in a round."""
    seated = Player.objects.filter(seat__entrant__in=entrants).values("game")
    tables = EventTable.objects.filter(round=round_, room__game__in=seated)
    return _sittings(tables) if round_ else []


def stamp_of(hall: Room, *, moves: bool = False) -> str:
    """Return a tag that changes with the event's people and results and, if asked, its `moves`."""
    tables = Room.objects.filter(event_table__round__event__hall=hall).aggregate(
        changes=Sum("version" if moves else "layout"),
        over=Count("pk", filter=Q(game__finished__isnull=False)),
        last_moves=Sum("version", filter=Q(game__finished__isnull=False)),
    )
    return "-".join(map(str, [hall.version, *tables.values()]))


def _sittings(tables: QuerySet[EventTable]) -> list[Sitting]:
    found = tables.select_related("round", "room__game").order_by("round__number", "number")
    return [
        Sitting(table.round, table.number, table.room, table.room.game)
        for table in found.prefetch_related(with_lineups("room__game__players"))
        if table.room.game
    ]
