"""One box of a real-dice sheet."""

from dataclasses import dataclass

from games.models import Correction, Game, Player
from games.table.presenters.sheet import entries
from games.table.timeline import Timeline


@dataclass(frozen=True)
class Box:
    turn: int
    move: int
    round: int
    player: Player
    points: int
    corrections: list[Correction]


def present_box(game: Game, turn: int) -> Box | None:
    """Return the box of a turn, if its points were entered."""
    timeline = Timeline(game)
    ended = [entry for entry in entries(timeline) if entry.ended]
    if not 0 < turn <= len(ended):
        return None
    entry = ended[turn - 1]
    if (move := timeline.step(entry.move).move).do != "enter":
        return None
    changes = [one for one in game.corrected if one.move == entry.move]
    return Box(turn, entry.move, entry.round, entry.player, move.points, changes)
