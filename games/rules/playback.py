"""Playing a game through again from its moves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from games.rules.engine import play
from games.rules.moves import Move
from games.rules.state import EndedTurn, State


@dataclass(frozen=True)
class Step:
    """One move, between the state before it and the state after."""

    number: int  # counting from 1
    move: Move
    before: State
    after: State

    @property
    def ended(self) -> EndedTurn | None:
        """The turn that this move ended, if it ended one."""
        return self.after.last if self.after.turns > self.before.turns else None


def play_through(start: State, moves: Iterable[Move]) -> Iterator[Step]:
    """Raises `IllegalMove` on reaching a move that cannot be played."""
    state = start
    for number, move in enumerate(moves, 1):
        before, state = state, play(state, move)
        yield Step(number, move, before, state)


@dataclass(frozen=True)
class LeadTaken:
    turn: int  # of the player's own, from 1
    points: int
    unopposed: bool  # Nobody else had scored.


def lead_taken(steps: Iterable[Step], player: int) -> LeadTaken | None:
    """The bank from which a player led to the end, if their lead began with one."""
    turns, taken, led = 0, None, False
    for step in steps:
        scores = [one.score for one in step.after.players]
        mine = scores.pop(player) if player < len(scores) else 0
        leads, ended = mine > max(scores, default=0), step.ended
        turns += bool(ended and ended.player == player)
        if leads and not led and ended and ended.player == player:
            taken = LeadTaken(turns, ended.points, not any(scores))
        taken, led = taken if leads else None, leads
    return taken
