"""A game's last few turns, as `Game.recent` and a move's checkpoint store them."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple


class RecentBump(NamedTuple):
    by: int  # the index of a player, as is the next
    player: int
    after: int  # the score that they were left with


class RecentTurn(NamedTuple):
    """Stored as a list, in this order. A new field goes last, with a default."""

    player: int
    outcome: str
    points: int
    lost: int
    by: str  # who ended it: a value of `By`
    cancelled: bool = False
    bumps: Sequence[RecentBump] = ()
    member: int = 0  # of a team, by their place in it


def read_recent(stored: Iterable[Sequence[Any]]) -> list[RecentTurn]:
    turns = (RecentTurn(*values) for values in stored)
    return [turn._replace(bumps=[RecentBump(*bump) for bump in turn.bumps]) for turn in turns]
