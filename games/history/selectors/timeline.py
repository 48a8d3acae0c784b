"""A game played through again, for the pages that look back on it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, pairwise

from games import models
from games.models import Game, Seat
from games.rules.engine import play
from games.rules.moves import Move, read_move
from games.rules.state import EndedTurn, State, new_game


@dataclass(frozen=True)
class Step:
    """One move, between the state before it and the state after."""

    row: models.Move
    move: Move
    before: State
    after: State

    @property
    def number(self) -> int:
        return self.row.number

    @property
    def ended(self) -> EndedTurn | None:
        """The turn that this move ended, if it ended one."""
        return self.after.last if self.after.turns > self.before.turns else None


class Timeline:
    def __init__(self, game: Game, moves: Sequence[models.Move]) -> None:
        self.game, self.moves = game, moves
        played = [read_move(move.data) for move in moves]
        start = new_game(game.ruleset, game.founders)
        self.states = list(accumulate(played, play, initial=start))  # by the move that led there
        self.steps = [
            Step(row, move, *around)
            for row, move, around in zip(moves, played, pairwise(self.states), strict=True)
        ]

    @property
    def state(self) -> State:
        return self.states[-1]

    @cached_property
    def seats(self) -> list[Seat]:
        return [player.seat for player in self.game.lineup[: len(self.state.players)]]

    def step(self, number: int) -> Step:
        return self.steps[number - 1]
