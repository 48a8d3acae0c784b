"""A game's last few turns, in the form that `Game.recent` keeps them."""

from collections.abc import Iterable
from typing import Any

from games.rules.playback import Step
from games.rules.state import EndedTurn

RECENT_TURNS = 6

# Latest last: [player, outcome, points, lost, by]. Where a turn set anyone back, there follow
# whether it cancelled a bank, and its bumps as [by whom, whom, to what score].
Recent = list[list[Any]]


def recent_turns(steps: Iterable[tuple[Step, str]], earlier: Recent | None = None) -> Recent:
    """From moves, each with who made it."""
    ended = [
        [turn.player, turn.outcome, turn.points, turn.lost, by, *_setbacks(turn)]
        for step, by in steps
        if (turn := step.ended)
    ]
    return [*(earlier or []), *ended][-RECENT_TURNS:]


def _setbacks(turn: EndedTurn) -> list[Any]:
    bumps = [[bump.by, bump.player, bump.after] for bump in turn.bumps]
    return [turn.cancelled, bumps] if turn.cancelled or bumps else []
