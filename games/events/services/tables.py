"""Changing who sits at a table in the round that is on, and handing in a table's scores."""

from django.utils.translation import gettext as _

from games import clock
from games.access import roles, seat_rights
from games.access.roles import Who
from games.events.selectors import (
    Sitting,
    has_begun,
    has_room,
    latest_round,
    sittings_in,
    sittings_of,
)
from games.events.services.following import Hall, follow
from games.events.services.rounds import running
from games.history.selectors.history import one_for_each_seat
from games.models import By, Event, Game, Player, Room, Seat
from games.rules.moves import Move
from games.rules.snapshot import write_state
from games.rules.state import Player as Stands
from games.rules.state import State
from games.table.services.changes import AlreadyDone, changing
from games.table.services.lineup import deal_in, save_new_game
from games.table.services.record import record_move
from games.web.refusals import Forbidden, Malformed, Refused, Stale, Unsure


def swap(*, room_id: int, who: Who, seat_id: int, other_id: int, table: int | None) -> None:
    """Let two change tables. `table` is where the sender saw the first, so that twice is once."""
    with running(room_id, who) as event:
        pair = [seat_rights.require_seat(event.hall, one) for one in (seat_id, other_id)]
        found = [next(iter(sittings_of([one], latest_round(event))), None) for one in pair]
        here, there = found
        if here and table not in (None, here.number):
            raise AlreadyDone
        if not here or not there or here.number == there.number:
            raise Refused(_("Choose two people who sit at different tables."))
        _replace(event, here, pair[0], pair[1])
        _replace(event, there, pair[1], pair[0])


def seat_latecomer(*, room_id: int, who: Who, seat_id: int, table: int) -> None:
    with running(room_id, who) as event:
        entrant, round_ = seat_rights.require_seat(event.hall, seat_id), latest_round(event)
        if sittings_of([entrant], round_):
            raise AlreadyDone
        sitting = next((one for one in sittings_in(round_) if one.number == table), None)
        if not sitting or not has_room(event, sitting):
            raise Refused(_("That table has no room, or is in its last round."))
        with changing(sitting.room.pk) as room:
            if not (game := room.playing):
                raise Stale
            seats = follow(room, Hall(event.hall), [*sitting.entrant_ids, entrant.pk])
            deal_in(room, game, seats[entrant.pk])
        Seat.objects.filter(pk=entrant.pk).update(sitting_out=False)


def check_hand_in(table: Room, who: Who) -> Game:
    """Allow anyone at a table while its round is the latest, and a helper always."""
    roles.require_member(table, who)
    if not (table.part and table.real_dice and table.game):
        raise Forbidden(_("Only a table with real dice hands in its scores."))
    if not table.kind.reopens:
        roles.require_host(table, who)
    return table.game


def hand_in(
    *, room_id: int, who: Who, scores: dict[int, int], winner: int | None, sure: bool
) -> None:
    """Make final scores, by seat, the table's result. What was on its pad is kept, uncounted."""
    with changing(room_id) as table:
        old = check_hand_in(table, who)
        players = one_for_each_seat([one for one in old.lineup if not one.struck])
        if set(scores) != {one.seat_id for one in players}:
            raise Malformed(
                _("Give a score for everyone at the table. Someone who did not play has 0.")
            )
        points = [scores[one.seat_id] for one in players]
        best = [place for place, score in enumerate(points) if score == max(points)]
        named = (place for place in best if len(best) == 1 or players[place].seat_id == winner)
        state = State(old.ruleset, tuple(map(Stands, points)), None, winner=next(named, None))
        if not old.has_moves and old.state == state:
            raise AlreadyDone
        if has_begun(old) and not sure:
            raise Unsure(_("This table has scores already. Replace them with these?"), 0)
        table.game = _result(table, old, players, state)
        table.save(update_fields=["game"])
        _set_aside(old, table.game)


def _result(table: Room, old: Game, players: list[Player], state: State) -> Game:
    game = Game(room=table, rules=old.rules, real_dice=True, seed="") if old.has_moves else old
    game.source, game.snapshot, game.founders = Game.Source.RESULT, write_state(state), len(players)
    game.finished = old.finished or clock.now()
    if game.pk:
        game.save()
    else:
        save_new_game(table, game, [[Player(seat=one.seat, name=one.name)] for one in players])
    for player in game.lineup:
        player.won = player.index == state.winner
    Player.objects.bulk_update(game.lineup, ["won"])
    return game


def _set_aside(old: Game, result: Game) -> None:
    if old == result:
        return
    if not has_begun(old):
        Game.objects.filter(pk=old.pk).delete()
        return
    if not old.finished:
        record_move(old, Move("end"), By.HOST)
    Game.objects.filter(pk=old.pk).update(counts=False)


def _replace(event: Event, sitting: Sitting, going: Seat, coming: Seat) -> None:
    with changing(sitting.room.pk) as room:
        game = room.playing
        player = (
            next((one for one in game.still_in if one.seat.entrant_id == going.pk), None)
            if game
            else None
        )
        if (
            not (game and player)
            or player.turns.exists()
            or (player == game.mover and game.state.turn.dice)
        ):
            raise Refused(
                _("%(name)s has played in this round, and cannot change tables.") % {"name": going}
            )
        hall, others = Hall(event.hall), [one for one in sitting.entrant_ids if one != going.pk]
        seat = follow(room, hall, [*others, going.pk, coming.pk])[coming.pk]
        Seat.objects.filter(pk=seat.pk).update(colour=player.seat.colour, sitting_out=False)
        Seat.objects.filter(pk=player.seat_id).update(sitting_out=True)
        game.players.filter(pk=player.pk).update(
            seat=seat, name=seat.name, stand_in="", passed_over=None
        )
        follow(room, hall, [*others, coming.pk])
