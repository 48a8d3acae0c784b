"""Writing a game down: each move, the turn that it ends, and the snapshot."""

from dataclasses import replace
from importlib import import_module
from typing import Any

from django.conf import settings

from games import clock, models
from games.models import By, Game, Player, Turn
from games.rules.engine import dice_needed, play
from games.rules.moves import Move, read_move, write_move
from games.rules.record import MOST_MOVES
from games.rules.scoring import Faces
from games.rules.snapshot import write_state
from games.rules.state import new_game
from games.table.presenters.table import with_last_turn
from games.table.services import rows
from games.table.services.timer import restart_countdown


def roll(seed: str, number: int, count: int) -> Faces:
    faces: Faces = import_module(settings.DICE).roll(seed, number, count)
    return faces


def record_move(game: Game, move: Move, by: By) -> None:
    """Every move of a person, a bot, a timer or a host is played and saved here."""
    before = game.state
    if count := dice_needed(before, move):
        game.roll_count += 1
        move = replace(move, dice=roll(game.seed, game.roll_count, count))
    game.state = play(before, move)
    game.move_count += 1
    data = write_move(move)
    rows.insert(models.Move, game=game.pk, number=game.move_count, data=data, by=by, at=clock.now())
    changed: dict[str, Any] = {"roll_count": game.roll_count}
    if game.state.turns > before.turns:
        _record_turn(game, by)
        changed["recent"] = game.recent
    if game.state.over:
        changed["finished"] = game.finished = clock.now()
        if game.state.winner is not None:
            Player.objects.filter(pk=game.lineup[game.state.winner].pk).update(won=True)
    # Someone else's coming or going gives the mover no more time.
    if game.state.to_move != before.to_move or move.do not in ("join", "leave"):
        changed |= restart_countdown(game)
    _save(game, changed)
    if game.move_count == MOST_MOVES - 1 and not game.state.over:
        record_move(game, Move("end"), By.TIMER)  # a longer record could not be read back


def take_back(game: Game) -> None:
    """Forget the last move, and stand the game where the moves before it lead."""
    game.moves.filter(number=game.move_count).delete()
    game.move_count -= 1
    game.state, game.recent = new_game(game.ruleset, game.founders), []
    for data, by in game.moves.order_by("number").values_list("data", "by"):
        before, game.state = game.state, play(game.state, read_move(data))
        if game.state.turns > before.turns:
            game.recent = with_last_turn(game.recent, game.state, by)
    game.turns.filter(number__gt=game.state.turns).delete()
    game.players.update(won=False)
    game.finished = None
    _save(game, {"recent": game.recent, "finished": None})


def _record_turn(game: Game, by: By) -> None:
    last = game.state.last
    assert last
    game.recent = with_last_turn(game.recent, game.state, by)
    Turn.objects.create(
        game=game,
        number=game.state.turns,
        player=game.lineup[last.player],
        outcome=last.outcome,
        points=last.points,
        lost=last.lost,
        score=last.score,
        by=by,
    )


def _save(game: Game, changed: dict[str, Any]) -> None:
    game.snapshot = write_state(game.state)
    changed |= {"snapshot": game.snapshot, "move_count": game.move_count}
    rows.update(Game, {"id": game.pk}, **changed)
