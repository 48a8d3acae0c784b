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
