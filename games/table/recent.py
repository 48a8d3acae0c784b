"""Listing a game's last few turns, for the table's log."""

from collections.abc import Iterable, Sequence

from games.models import Turn
from games.models.recent import RecentBump, RecentTurn
from games.rules.playback import Step

RECENT_TURNS = 6

Recent = list[RecentTurn]  # the latest last


def recent_turns(
    steps: Iterable[tuple[Step, str]], earlier: Sequence[RecentTurn] = (), member: int = 0
) -> Recent:
    """Add the turns that these moves end. Each comes with who made it, as a team's `member`."""
    turns = list(earlier)
    for step, by in steps:
        if turn := step.ended:
            bumps = [RecentBump(bump.by, bump.player, bump.after) for bump in turn.bumps]
            outcome = turn.outcome, turn.points, turn.lost
            turns.append(RecentTurn(turn.player, *outcome, by, turn.cancelled, bumps, member))
    return turns[-RECENT_TURNS:]


def as_recent(turn: Turn) -> RecentTurn:
    """Read a turn's row. It does not say what was cancelled or who bumped, but the rules do."""
    cancelled = turn.points < 0 and turn.game.ruleset.third_farkle_cancels
    landed, bumps = {turn.score: turn.player.index}, []  # who came to each score last
    for rival, before, after in turn.bumps or ():
        bumps.append(RecentBump(landed[before], rival, after))
        landed[after] = rival
    outcome = turn.outcome, turn.points, turn.lost
    return RecentTurn(turn.player.index, *outcome, turn.by, cancelled, bumps, turn.player.place)
