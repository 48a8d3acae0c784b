"""The limit of so many days on a turn, in an unhurried game."""

from datetime import timedelta

from games import clock
from games.models import By, Game

LONGEST_WARNING = timedelta(days=1)
TO_FINISH = timedelta(minutes=10)  # for each move of a turn that is begun at the last moment

FIELDS = ["due", "time_left", "warning", "lapsed"]


def start(game: Game) -> list[str]:
    """For a person's turn. Once each of them has let one lapse, the game waits without a limit."""
    game.due = game.time_left = game.warning = None
    if game.turn_limit and game.lapsed < people_in(game):
        game.due = clock.now() + timedelta(days=game.turn_limit)
        game.warning = game.due - warning_time(game)
    return FIELDS


def carry_on(game: Game) -> list[str]:
    """After a move within a turn, since the limit is for the whole of it."""
    if not game.due:
        return start(game)
    game.due = max(game.due, clock.now() + TO_FINISH)
    return ["due", "lapsed"]


def count_lapse(game: Game, by: By) -> None:
    if by != By.BOT:
        game.lapsed = game.lapsed + 1 if by == By.TIMER else 0


def people_in(game: Game) -> int:
    return sum(not player.bot for player in game.still_in)


def has_stopped(game: Game) -> bool:
    return bool(game.turn_limit and game.mover and not game.mover.bot and not game.due)


def warning_time(game: Game) -> timedelta:
    return min(timedelta(days=game.turn_limit) / 4, LONGEST_WARNING)
