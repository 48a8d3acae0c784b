"""A game's last few turns, in the form that `Game.recent` keeps them."""

from collections.abc import Iterable
from typing import Any

from games.rules.playback import Step

RECENT_TURNS = 6

Recent = list[list[Any]]  # [player, outcome, points, lost, by], latest last


def recent_turns(steps: Iterable[tuple[Step, str]], earlier: Recent | None = None) -> Recent:
    """From moves, each with who made it."""
    ended = [
        [turn.player, turn.outcome, turn.points, turn.lost, by]
        for step, by in steps
        if (turn := step.ended)
    ]
    return [*(earlier or []), *ended][-RECENT_TURNS:]
