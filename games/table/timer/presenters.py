from dataclasses import dataclass

from games import clock
from games.models import Game


@dataclass(frozen=True)
class Timer:
    left: int
    running: bool


def present_timer(game: Game) -> Timer | None:
    if not game.timer or not game.mover or game.mover.bot:
        return None
    left = (game.due - clock.now()).total_seconds() if game.due else game.time_left
    return Timer(max(0, round(left or 0)), running=bool(game.due))
