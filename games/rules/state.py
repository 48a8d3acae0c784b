"""Where a game stands. Players are known by their index in the order of play."""

from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Literal

from games.rules.ruleset import Ruleset
from games.rules.scoring import Faces

MOST_PLAYERS = 12

# "six" is a win by six of a kind; "stop" is a turn cut short by the end of the game.
Outcome = Literal["bank", "farkle", "bust", "skip", "leave", "six", "stop"]


@dataclass(frozen=True)
class Player:
    score: int = 0
    on_board: bool = False
    out: bool = False
    farkles: int = 0  # in a row, toward the penalty
    reached: int = 0  # the turn that made this score, which settles a tie


@dataclass(frozen=True)
class Roll:
    """A roll that has been dealt with. A called farkle has no keep."""

    dice: Faces
    keep: Faces = ()
    points: int = 0


@dataclass(frozen=True)
class Turn:
    points: int = 0  # already set aside
    rolls: tuple[Roll, ...] = ()
    dice: Faces = ()  # the latest roll as it fell, while nothing is kept from it
    farkle: bool = False  # `dice` are a farkle that waits for a call or a pass
    called: bool = False
    opened: bool = False  # one keep was worth the opening by itself
    carried: int = 0  # the points taken over by a piggyback

    @property
    def given_up(self) -> int:
        """The points that the turn held when its farkle was called."""
        if not self.called:
            return 0
        before = takewhile(lambda roll: roll.keep, self.rolls)
        return self.carried + sum(roll.points for roll in before)


@dataclass(frozen=True)
class EndedTurn:
    player: int
    outcome: Outcome
    points: int  # the change to the score: a bank, a penalty (below zero) or nothing
    lost: int  # turn points that were never banked, those given up by a call too
    score: int
    turn: Turn


@dataclass(frozen=True)
class Offer:
    """What a piggyback would start with."""

    points: int
    dice: int


@dataclass(frozen=True)
class State:
    rules: Ruleset
    players: tuple[Player, ...]
    to_move: int | None = 0  # None once the game is over
    turn: Turn = Turn()
    offer: Offer | None = None
    closer: int | None = None  # whose bank began the last round
    winner: int | None = None
    turns: int = 0  # how many have ended
    last: EndedTurn | None = None

    @property
    def over(self) -> bool:
        return self.to_move is None

    @property
    def mover(self) -> Player:
        assert self.to_move is not None
        return self.players[self.to_move]

    @property
    def remaining(self) -> list[int]:
        return [index for index, player in enumerate(self.players) if not player.out]

    @property
    def turn_points(self) -> int:
        return 0 if self.turn.farkle else self.turn.points


def new_game(rules: Ruleset, players: int) -> State:
    return State(rules, (new_player(rules),) * players)


def new_player(rules: Ruleset) -> Player:
    return Player(on_board=not rules.opening)


def summary(state: State) -> dict[str, Any]:
    """The public form of a state, as `replay --json` prints it."""
    return {
        "scores": [player.score for player in state.players],
        "to_move": state.to_move,
        "turn_points": state.turn_points,
        "over": state.over,
        "winner": state.winner,
    }
