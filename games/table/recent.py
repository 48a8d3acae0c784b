"""A game's last few turns, in the form that `Game.recent` keeps them."""

from collections.abc import Iterable
from typing import Any

from games.models import Turn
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


def as_recent(turn: Turn) -> list[Any]:
    """From its row, which leaves to the rules what was cancelled and who bumped."""
    cancelled = turn.points < 0 and turn.game.ruleset.third_farkle_cancels
    landed, bumps = {turn.score: turn.player.index}, []  # who came to each score last
    for rival, before, after in turn.bumps or ():
        bumps.append([landed[before], rival, after])
        landed[after] = rival
    setbacks = [cancelled, bumps] if cancelled or bumps else []
    return [turn.player.index, turn.outcome, turn.points, turn.lost, turn.by, *setbacks]


def _setbacks(turn: EndedTurn) -> list[Any]:
    bumps = [[bump.by, bump.player, bump.after] for bump in turn.bumps]
    return [turn.cancelled, bumps] if turn.cancelled or bumps else []
