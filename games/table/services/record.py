"""Writing a game down: each move, the turn that it ends, and the snapshot."""

from dataclasses import replace
from datetime import datetime
from importlib import import_module

from django.conf import settings

from games import clock, models
from games.access.presence import presence_at
from games.models import By, Game, Player, Turn
from games.rules.dice import number_of
from games.rules.engine import dice_needed, play
from games.rules.moves import Move, read_move, write_move
from games.rules.playback import Step
from games.rules.record import MOST_MOVES
from games.rules.scoring import Faces
from games.rules.snapshot import write_state
from games.rules.state import EndedTurn
from games.signals import publish_finish
from games.table.recent import RECENT_TURNS, recent_turns
from games.table.rewind import checkpoint, position_after
from games.table.services.rotation import call_up, relief_for
from games.table.timer import limits
from games.table.timer.services import restart_countdown


def roll(seed: str, number: int, count: int) -> Faces:
    faces: Faces = import_module(settings.DICE).roll(seed, number, count)
    return faces


def record_move(game: Game, move: Move, by: By) -> None:
    """Play a move and save it, whether a person, a bot, the timer or a host made it."""
    if count := dice_needed(game.state, move):
        game.roll_count += 1
        number = number_of(game.scheme, game.roll_count, game.state)
        move = replace(move, dice=roll(game.seed, number, count))
    step = Step(game.move_count + 1, move, game.state, play(game.state, move))
    member = game.mover.place if game.mover else 0
    game.state, game.move_count = step.after, step.number
    at, changed = clock.now(), ["roll_count"]
    if step.ended:
        turn_row(game, step.ended, by, at, member).save()
        call_up(game.sides[step.ended.player], member + 1)
        game.recent = recent_turns([(step, by)], game.recent_turns, member)
        changed.append("recent")
        if game.unhurried:
            game.recent_at = [*(game.recent_at or []), at.isoformat()][-RECENT_TURNS:]
            changed.append("recent_at")
    if game.state.over:
        game.finished = clock.now()
        changed.append("finished")
        publish_finish()
        for player in game.lineup:
            player.won = player.index == game.state.winner
        Player.objects.bulk_update([one for one in game.lineup if one.won], ["won"])
    # Someone else's coming or going gives the mover no more time.
    same_mover = step.after.to_move == step.before.to_move
    if not same_mover or move.do not in ("join", "leave"):
        if game.turn_limit:
            limits.count_lapse(game, by)
        changed += restart_countdown(game, same_turn=same_mover and not step.ended)
    _save(game, changed)
    if step.ended:
        relieve_mover(game)
    models.Move.objects.create(
        game=game,
        number=step.number,
        data=write_move(move),
        by=by,
        member=member,
        at=at,
        checkpoint=checkpoint(game),
    )
    if game.move_count == MOST_MOVES - 1 and not game.state.over:
        record_move(game, Move("end"), By.TIMER)  # a longer record could not be read back


def relieve_mover(game: Game) -> None:
    """Pass the dice from a mover who is away to a teammate, who gets the whole time to move."""
    if game.has_teams and (relief := relief_for(game, presence_at(game))):
        call_up(game.sides[relief.index], relief.place)
        game.save(update_fields=restart_countdown(game))


def take_back(game: Game, number: int) -> None:
    """Forget one move. Those after it, which can only be comings and goings, are made again."""
    later = list(game.moves.filter(number__gt=number).order_by("number"))
    before = position_after(game, number - 1)
    game.state, game.recent, game.move_count = before.state, before.recent, number - 1
    game.finished = None
    assert before.state.to_move is not None
    call_up(game.sides[before.state.to_move], game.moves.get(number=number).member)
    game.moves.filter(number__gte=number).delete()
    game.corrections.filter(move__gte=number).delete()
    game.turns.filter(number__gt=game.state.turns).delete()
    game.players.update(won=False)
    for player in game.lineup:
        player.won = False
    ended = game.turns.order_by("-number").values_list("at", flat=True)[:RECENT_TURNS]
    game.recent_at = [at.isoformat() for at in ended if at][::-1] or None
    _save(game, ["recent", "recent_at", "finished"])
    for row in later:
        record_move(game, read_move(row.data), By(row.by))


def turn_row(game: Game, turn: EndedTurn, by: str, at: datetime, member: int) -> Turn:
    return Turn(
        game=game,
        number=game.state.turns,
        player=game.sides[turn.player].member(member),
        outcome=turn.outcome,
        points=turn.points,
        lost=turn.lost,
        score=turn.score,
        bumps=[[bump.player, bump.before, bump.after] for bump in turn.bumps] or None,
        by=by,
        at=at if game.unhurried else None,
    )


def _save(game: Game, changed: list[str]) -> None:
    game.snapshot = write_state(game.state)
    game.save(update_fields=["snapshot", "move_count", *changed])
    game.forget_record()
