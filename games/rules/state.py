"""Where a game stands. Players are known by their index in the order of play."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Literal

from games.rules.ruleset import Ruleset
from games.rules.scoring import Faces

MOST_PLAYERS = 12

# "six" is a win by a roll of equal dice; "stop" is a turn cut short by the end of the game.
Outcome = Literal["bank", "farkle", "bust", "skip", "leave", "six", "stop"]
# Why a round is the last: the target was reached, the game was closed, or its rounds are up.
LastRound = Literal["target", "close", "count"]


@dataclass(frozen=True)
class Player:
    score: int = 0
    on_board: bool = False
    out: bool = False
    farkles: int = 0  # in a row, toward the penalty
    reached: int = 0  # the turn that made this score, which settles a tie
    banks: tuple[int, ...] = ()  # those that still stand, where the rules can cancel one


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
class Bump:
    player: int
    by: int  # who landed on their score: the banker, or someone who was bumped onto it
    before: int
    after: int


@dataclass(frozen=True)
class EndedTurn:
    player: int
    outcome: Outcome
    points: int  # the change to the score: a bank, a third farkle (below zero) or nothing
    lost: int  # turn points that were never banked, those given up by a call too
    score: int
    turn: Turn
    cancelled: bool = False  # `points` are a bank that a third farkle took back
    bumps: tuple[Bump, ...] = ()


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
    closer: int | None = None  # whose bank gave each of the others one last turn
    winner: int | None = None
    turns: int = 0  # how many have ended
    last: EndedTurn | None = None
    round: int | None = None  # from 1, where the game is a number of rounds
    closing: LastRound | None = None  # what made the round in progress the last, ahead of a count

    @property
    def last_round(self) -> LastRound | None:
        """Why this is a last round of either kind, if it is. It stays once the game is over."""
        if self.closer is not None:
            return "target"
        return "count" if self.round == self.rules.rounds else self.closing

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


def new_game(rules: Ruleset, players: int, starts: Sequence[int] = ()) -> State:
    """`starts` are the players' head starts, if any has one."""
    seated = tuple(new_player(rules, start) for start in starts or [0] * players)
    return State(rules, seated, round=1 if rules.finish == "rounds" else None)


def new_player(rules: Ruleset, start: int = 0) -> Player:
    return Player(start, on_board=start > 0 or not rules.opening)


def summary(state: State) -> dict[str, Any]:
    """The public form of a state, as `replay --json` prints it."""
    return {
        "scores": [player.score for player in state.players],
        "to_move": state.to_move,
        "turn_points": state.turn_points,
        "over": state.over,
        "winner": state.winner,
    }
