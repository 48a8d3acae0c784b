"""Playing: who asks for which move, and whether they may."""

from typing import Literal

from django.utils.translation import gettext as _

from games.common import access
from games.common.access import Who
from games.common.announcements import announce
from games.common.presence import presence_in
from games.common.refusals import Forbidden, Refused
from games.models import By, ChatLine, Room
from games.rules.choices import choices
from games.rules.moves import Move
from games.rules.scoring import Faces
from games.table.services.changes import changing, moving
from games.table.services.lineup import remind_solver
from games.table.services.record import record_move, take_back
from games.table.services.timer import pause_or_resume

Ask = Literal["roll", "bank", "piggyback", "call", "pass", "skip", "enter", "undo"]


def make_move(
    *, code: str, who: Who, version: int, do: Ask, keep: Faces = (), points: int = 0
) -> None:
    """A move sent by a form or a socket."""
    with moving(code, version) as room:
        if do == "undo":
            _undo(room, who)
            return
        game = access.require_game(room)
        if do == "skip":
            assert game.mover
            access.require_skipper(room, who, presence_in(room.pk), game.mover.seat)
            record_move(game, Move("skip"), By.HOST)
        elif do == "enter":
            access.require_scorer(room, game, who)
            record_move(game, Move("enter", points=points), By.PERSON)
        else:
            access.require_mover(game, who)
            if game.real_dice:
                raise Refused(_("This game is played with real dice. Enter the turn’s points."))
            record_move(game, Move(do, keep if do in ("roll", "bank") else ()), By.PERSON)
            if do == "bank":
                remind_solver(game, who)


def make_bot_move(*, code: str, version: int, move: Move) -> None:
    with moving(code, version) as room:
        record_move(access.require_game(room), move, By.BOT)


def time_out(*, code: str, version: int) -> None:
    """Bank the best keep that the rules allow, or else skip the turn."""
    with moving(code, version) as room:
        game = access.require_game(room)
        banks = (Move("bank", c.keep) for c in choices(game.state) if not c.cannot_bank)
        record_move(game, next(banks, Move("skip")), By.TIMER)


def resign(*, room_id: int, who: Who, seat_id: int) -> None:
    """Give up this game, and keep the seat for the next."""
    with changing(room_id) as room:
        game = access.require_game(room)
        player = next((p for p in access.players_of(game, who) if p.seat_id == seat_id), None)
        if not player:
            raise Forbidden(_("You can only resign a seat that you are playing."))
        record_move(game, Move("leave", player=player.index), By.PERSON)
        pause_or_resume(game, presence_in(room_id))


def end_game(*, room_id: int, who: Who) -> None:
    with changing(room_id) as room:
        game = access.require_game(room)
        access.require_ender(room, who, presence_in(room_id))
        record_move(game, Move("end"), By.HOST)


def _undo(room: Room, who: Who) -> None:
    """Even a winning entry can be taken back, until the next game starts."""
    game = room.game or access.require_game(room)
    access.require_scorer(room, game, who)
    last = game.moves.filter(number=game.move_count).first()
    if not last or last.data["do"] not in ("enter", "skip"):
        raise Refused(_("There is no entry to undo."))
    take_back(game)
    # Asked afterwards, since taking back a bust puts its player back in.
    if any(p.seat not in access.seats_of(room, p.person_id) for p in game.still_in):
        raise Refused(_("A player has left the room since, so that cannot be undone."))
    announce(access.require_member(room, who)[0], ChatLine.Kind.UNDID)
