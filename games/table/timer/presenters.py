from dataclasses import dataclass
from datetime import datetime

from games import clock
from games.models import Game
from games.table.timer import limits


@dataclass(frozen=True)
class Timer:
    left: int
    running: bool


@dataclass(frozen=True)
class Wait:
    """For a person's move, in an unhurried game."""

    since: datetime
    until: datetime | None
    stopped: bool  # everyone has let a turn lapse


def present_wait(game: Game) -> Wait | None:
    if not game.unhurried or not game.mover or game.mover.bot:
        return None
    return Wait(game.waiting_since, game.due, stopped=limits.has_stopped(game))


def present_timer(game: Game) -> Timer | None:
    if not game.timer or not game.mover or game.mover.bot:
        return None
    left = (game.due - clock.now()).total_seconds() if game.due else game.time_left
    return Timer(max(0, round(left or 0)), running=bool(game.due))
