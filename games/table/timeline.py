"""A stored game played through again, for the pages that look back on it."""

from functools import cached_property

from games.models import By, Game, Player, Side
from games.rules.moves import read_move
from games.rules.playback import Step, play_through
from games.rules.state import State


class Timeline:
    def __init__(self, game: Game) -> None:
        self.game, self.moves = game, game.record
        start, played = game.first_state, (read_move(move.data) for move in self.moves)
        self.steps = list(play_through(start, played))
        self.states = [start, *(step.after for step in self.steps)]  # by the move that led there

    @property
    def state(self) -> State:
        return self.states[-1]

    @cached_property
    def players(self) -> list[Side]:
        return self.game.sides[: len(self.state.players)]

    def step(self, number: int) -> Step:
        return self.steps[number - 1]

    def made_by(self, step: Step) -> By:
        return By(self.moves[step.number - 1].by)

    def mover(self, step: Step) -> Player:
        """Return whose turn it was: in a team, the member who was up."""
        assert step.before.to_move is not None
        return self.players[step.before.to_move].member(self.moves[step.number - 1].member)
