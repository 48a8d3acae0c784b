"""Drawing a round, taking it back, the bell, and the end. Each is for the organiser or a helper."""

from collections.abc import Iterator
from contextlib import contextmanager
from random import Random

from django.utils.translation import gettext as _

from games.access import roles
from games.access.roles import Who
from games.events.draw import draw
from games.events.ranking import Ranking, rank
from games.events.selectors import (
    Sitting,
    can_close,
    entrants_of,
    event_in,
    latest_round,
    sittings_in,
)
from games.events.services.following import Hall, add_seats
from games.models import By, ChatLine, Event, Game, Holders, Room, Round
from games.rules.moves import Move
from games.rules.state import MOST_PLAYERS
from games.table.announcements import announce
from games.table.services.changes import AlreadyDone, change_all, changing
from games.table.services.lineup import begin_game
from games.table.services.record import record_move
from games.web.refusals import Refused

MOST_ROUNDS = 20


@contextmanager
def running(room_id: int, who: Who) -> Iterator[Event]:
    """Hold the hall, so that two helpers' changes come one after the other."""
    with changing(room_id) as hall:
        event = event_in(hall)
        roles.require_host(hall, who)
        yield event


def draw_round(*, room_id: int, who: Who, after: int | None, final: int | None) -> None:
    """Seat the round `after` the one that its sender saw, or a `final` of so many, and start it."""
    with running(room_id, who) as event:
        ranking = rank(event)
        number, last = len(ranking.rounds), next(reversed(ranking.rounds.values()), [])
        if after not in (None, number) or (
            last and not any(one.has_begun or one.game.finished for one in last)
        ):
            raise AlreadyDone
        if ranking.is_over:
            raise Refused(_("The event is over."))
        _require_finished(last)
        if number >= MOST_ROUNDS:
            raise Refused(_("An event can have %(most)d rounds at most.") % {"most": MOST_ROUNDS})
        entrants = [seat.pk for seat in entrants_of(event.hall)]
        if len(entrants) < 2:
            raise Refused(_("A round needs at least two entrants."))
        earlier = [one.entrant_ids for sittings in ranking.rounds.values() for one in sittings]
        tables = (
            [_finalists(ranking, entrants, final)]
            if final
            else draw(entrants, earlier, event.table_size, Random())
        )
        change_all([one.room.pk for one in last], part=Room.Part.PAST_TABLE)
        round_, hall = (
            event.rounds.create(number=number + 1, is_final=bool(final)),
            Hall(event.hall),
        )
        for place, players in enumerate(tables, 1):
            _open_table(event.hall, round_, place, hall, players)


def take_back(*, room_id: int, who: Who, number: int) -> None:
    """Undo a draw. Its tables stay as empty rooms, whose open pages then lead to the event."""
    with running(room_id, who) as event:
        if not (round_ := latest_round(event)) or round_.number != number:
            raise AlreadyDone
        rooms = list(round_.tables.values_list("room", flat=True))
        change_all(rooms, part=Room.Part.PAST_TABLE)  # From here on, no move gets in between.
        if any(one.has_begun for one in sittings_in(round_)):
            raise Refused(_("Someone has played in that round, so it cannot be taken back."))
        Game.objects.filter(room__in=rooms).delete()
        round_.delete()
        _set_latest_tables(event, Room.Part.TABLE)


def ring_bell(*, room_id: int, who: Who) -> None:
    """Call the last round at every table that is not in it already."""
    with running(room_id, who) as event:
        for sitting in sittings_in(latest_round(event)):
            with changing(sitting.room.pk) as table:
                if not (game := table.playing) or not can_close(game):
                    raise AlreadyDone
                record_move(game, Move("close"), By.HOST)
                announce(roles.require_member(table, who), ChatLine.Kind.CLOSED)


def set_ended(*, room_id: int, who: Who, ended: bool) -> None:
    """Declare the winners, or go on after all."""
    with running(room_id, who) as event:
        if ended:
            _require_finished(sittings_in(latest_round(event)))
        event.ended = ended
        event.save(update_fields=["ended"])
        _set_latest_tables(event, Room.Part.PAST_TABLE if ended else Room.Part.TABLE)


def _set_latest_tables(event: Event, part: Room.Part) -> None:
    if round_ := latest_round(event):
        change_all(list(round_.tables.values_list("room", flat=True)), part=part)


def _require_finished(sittings: list[Sitting]) -> None:
    if playing := [str(one.number) for one in sittings if not one.game.finished]:
        text = _("These tables have not finished: %(numbers)s. Ring the bell, or end their games.")
        raise Refused(text % {"numbers": ", ".join(playing)})


def _finalists(ranking: Ranking, entrants: list[int], count: int) -> list[int]:
    """Return the best who are still there. Equals of the last of them play too."""
    best = [one for one in ranking.standings if one.seat.pk in entrants]
    chosen = [one.seat.pk for one in best if one.rank <= best[:count][-1].rank]
    if not ranking.counted or len(chosen) > MOST_PLAYERS:
        raise Refused(_("It is not yet clear who the best are. Play another round first."))
    return chosen


def _open_table(room: Room, round_: Round, number: int, hall: Hall, players: list[int]) -> None:
    same = {field: getattr(room, field) for field in ("name", "rules", "rules_name", "real_dice")}
    table = Room.objects.create(part=Room.Part.TABLE, hints=False, **same)
    round_.tables.create(number=number, room=table)
    seats = add_seats(table, copies := hall.copies(players))
    table.holders = Holders(
        (seats[one].pk, person) for one in seats for person in copies[one].people
    )
    lineup = [seats[one] for one in players]
    table.seats.filter(entrant__in=players).update(sitting_out=False)
    for seat in lineup:
        seat.sitting_out = False
    begin_game(table, lineup)
