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
    unopposed: bool  # They were the first points of the game.


def lead_taken(steps: Iterable[Step], player: int) -> LeadTaken | None:
    """The bank from which a player led to the end, if their lead began with one."""
    turns, taken, scored = 0, None, False
    for step in steps:
        own = step.ended if step.ended and step.ended.player == player else None
        turns += bool(own)
        scored = scored or any(one.score for one in step.before.players)
        if not _is_ahead(step.after, player):
            taken = None
        elif own and own.points > 0 and not _is_ahead(step.before, player):
            taken = LeadTaken(turns, own.points, unopposed=not scored)
    return taken


def _is_ahead(state: State, player: int) -> bool:
    scores = {index: state.players[index].score for index in state.remaining}
    return scores.pop(player, 0) > max(scores.values(), default=0)
