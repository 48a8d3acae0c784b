"""Writing a whole game down at once, as a correction and an import do."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, NamedTuple

from games import models
from games.models import Game, Turn
from games.rules.moves import read_move
from games.rules.playback import play_through
from games.rules.snapshot import write_state
from games.table.recent import RECENT_TURNS, recent_turns
from games.table.rewind import CHECKPOINT_EVERY
from games.table.services.record import turn_row


class Written(NamedTuple):
    """A move as it is stored. `Game.struck` holds lists in this order."""

    data: dict[str, Any]
    by: str
    at: str
    box: Sequence[int] = ()  # where a struck entry stands on the sheet: its round and its player
    member: int = 0


def transcribe(game: Game, written: Sequence[Written]) -> tuple[list[models.Move], list[Turn]]:
    """Bring a game's fields to where these moves lead, and return its rows. Nothing is saved."""
    moves: list[models.Move] = []
    turns: list[Turn] = []
    game.state, game.recent, game.roll_count = game.first_state, [], 0
    steps = play_through(game.state, (read_move(one.data) for one in written))
    for step, (data, by, moment, _box, member) in zip(steps, written, strict=True):
        at, game.state = datetime.fromisoformat(moment), step.after
        game.roll_count += bool(step.move.dice)
        if step.ended:
            turns.append(turn_row(game, step.ended, by, at, member))
            game.recent = recent_turns([(step, by)], game.recent, member)
        moves.append(
            models.Move(game=game, number=step.number, data=data, by=by, at=at, member=member)
        )
        if not step.number % CHECKPOINT_EVERY:
            moves[-1].checkpoint = {"snapshot": write_state(game.state), "recent": game.recent}
    game.snapshot, game.move_count = write_state(game.state), len(moves)
    game.recent_at = [turn.at.isoformat() for turn in turns[-RECENT_TURNS:] if turn.at] or None
    game.forget_record()
    return moves, turns


def as_written(moves: Iterable[models.Move]) -> list[Written]:
    return [Written(move.data, move.by, move.at.isoformat(), member=move.member) for move in moves]
