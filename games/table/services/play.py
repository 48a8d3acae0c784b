"""Playing: who asks for which move, and whether they may."""

from typing import Literal

from django.utils.translation import gettext as _

from games.access import game_rights, roles
from games.access.presence import presence_in
from games.access.roles import Who
from games.access.room_lookup import find_room
from games.models import By, ChatLine, Game, Room
from games.rules.choices import choices
from games.rules.moves import Move
from games.rules.scoring import Faces
from games.rules.stakes import bank_loses
from games.signals import PresenceChanged, passed_over, publish
from games.table.announcements import announce
from games.table.services import pad
from games.table.services.changes import changing, moving
from games.table.services.credits import note_mover
from games.table.services.lineup import ask_for_table, take_out
from games.table.services.record import record_move
from games.table.services.stand_ins import note_return, pass_over
from games.web.refusals import Forbidden, Refused, Stale, Unsure

Ask = Literal["roll", "bank", "piggyback", "call", "pass", "skip", "enter", "undo", "close"]


def make_move(
    *,
    code: str,
    who: Who,
    version: int,
    do: Ask,
    keep: Faces = (),
    points: int = 0,
    sure: bool = True,
) -> None:
    """A move sent by a form or a socket."""
    try:
        with moving(code, version) as room:
            match do:
                case "undo":
                    pad.undo(room, who)
                case "enter":
                    pad.enter(room, who, points, sure=sure)
                case "skip":
                    _skip(room, who)
                case "close":
                    _close(room, who)
                case _own:
                    _play(room, who, Move(do, keep if do in ("roll", "bank") else ()), sure=sure)
    except Stale:
        if do == "enter" and (found := find_room(code)) and found.game and found.game.real_dice:
            raise Stale(pad.too_late(found.game)) from None
        raise


def make_bot_move(*, code: str, version: int, move: Move) -> Room:
    with moving(code, version) as room:
        record_move(game_rights.require_game(room), move, By.BOT)
    return room


def time_out(*, code: str, version: int) -> None:
    """Bank the best keep that the rules allow, or else skip the turn."""
    with moving(code, version) as room:
        game = game_rights.require_game(room)
        banks = (Move("bank", c.keep) for c in choices(game.state) if not c.cannot_bank)
        _tell_of_lapse(room, game)
        record_move(game, next(banks, Move("skip")), By.TIMER)


def resign(*, room_id: int, who: Who, seat_id: int) -> None:
    """Give up this game, and keep the seat for the next."""
    with changing(room_id) as room:
        game = game_rights.require_game(room)
        seat = next((seat for seat in roles.seats_of(room, who) if seat.pk == seat_id), None)
        if not seat or not (player := game.player_at(seat)):
            raise Forbidden(_("You can only resign a seat that you are playing."))
        take_out(game, player, By.PERSON)


def end_game(*, room_id: int, who: Who) -> None:
    with changing(room_id) as room:
        game_rights.check_end(room, who, presence_in(room))
        record_move(game_rights.require_game(room), Move("end"), By.HOST)


def _play(room: Room, who: Who, move: Move, *, sure: bool) -> None:
    game = game_rights.require_game(room)
    game_rights.check_move(room, game, who)
    if game.real_dice:
        raise Refused(_("This game is played with real dice. Enter the turn’s points."))
    if not sure and move.do == "bank" and bank_loses(game.state, move.keep):
        raise Unsure(_("That bank is not enough: it loses the game. Bank all the same?"), 0)
    note_return(room, game, who)
    note_mover(room, game, who)
    record_move(game, move, By.PERSON)
    if move.do == "bank":
        ask_for_table(game, who, again=True)


def _skip(room: Room, who: Who) -> None:
    game, presence = game_rights.require_game(room), presence_in(room)
    assert game.mover
    game_rights.check_skip(room, who, presence, game.mover.seat)
    pass_over(game.mover, presence)
    _tell_of_lapse(room, game)
    record_move(game, Move("skip"), By.HOST)


def _tell_of_lapse(room: Room, game: Game) -> None:
    """Tell the mover of a game over days, who is not there to see their turn go."""
    if game.unhurried and game.mover and not game.mover.bot:
        passed_over.send(None, room=room, player=game.mover)


def _close(room: Room, who: Who) -> None:
    """It counts as a change of turn, since the mover may now want to choose otherwise."""
    game_rights.check_last_round(room, who, presence_in(room))
    record_move(game_rights.require_game(room), Move("close"), By.HOST)
    announce(roles.require_member(room, who), ChatLine.Kind.CLOSED)
    publish(PresenceChanged(room.pk))
