"""A game as it stood after any move, at a cost that does not grow with its length."""

from dataclasses import dataclass
from typing import Any

from games.models import By, Game
from games.models.recent import read_recent
from games.rules.engine import play
from games.rules.moves import read_move
from games.rules.playback import Step
from games.rules.snapshot import read_state
from games.rules.state import State
from games.table.recent import Recent, recent_turns

CHECKPOINT_EVERY = 20


@dataclass(frozen=True)
class Position:
    state: State
    recent: Recent
    led_by: tuple[Step, By] | None = None  # the move that led here, and who made it
    member: int = 0  # who was up for a team then


def checkpoint(game: Game) -> dict[str, Any] | None:
    """What a game's latest move keeps of it, if anything."""
    if game.move_count % CHECKPOINT_EVERY:
        return None
    return {"snapshot": game.snapshot, "recent": game.recent}


def position_after(game: Game, number: int) -> Position:
    """Played on from the checkpoint before that move or, in a game without one, from the start."""
    start = max(0, number - 1) // CHECKPOINT_EVERY * CHECKPOINT_EVERY
    moves = game.moves.filter(number__lte=number).order_by("number")
    rows = moves.values_list("number", "data", "by", "checkpoint", "member")
    since = list(rows.filter(number__gte=start))
    if since and since[0][0] == start and (kept := since[0][3]):
        position = Position(read_state(kept["snapshot"], game.ruleset), read_recent(kept["recent"]))
        since = since[1:]
    else:
        position = Position(game.first_state, [])
        since = list(rows) if start else since
    for at, data, by, _kept, member in since:
        move = read_move(data)
        step = Step(at, move, position.state, play(position.state, move))
        recent = recent_turns([(step, by)], position.recent, member)
        position = Position(step.after, recent, (step, By(by)), member)
    return position
