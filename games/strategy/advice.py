"""Every legal move of the player to move, valued and put in order."""

from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from games.rules.choices import choose, legal_moves
from games.rules.moves import Move
from games.rules.ruleset import STEP, Ruleset, is_exact
from games.rules.scoring import DICE, keeps, rolls
from games.rules.state import State
from games.strategy.odds import OddsTable, solved_rules
from games.strategy.points import points_turn, steady_turn
from games.strategy.rolls import hand
from games.strategy.turn import TurnValues
from games.strategy.winning import winning_turn

Basis = Literal["exact", "estimate", "solo", "points"]


@dataclass(frozen=True)
class Option:
    move: Move
    chance: float | None  # of winning, before any dice land; None for "solo" and "points"
    farkle: float  # the chance that its roll is a farkle or a bust; 0 where it rolls nothing
    points: float  # what the turn is then worth on average, if the rest is played for points
    turns: float | None  # for "solo": the turns to expect after this one
    turn_points: int  # set aside once the move is made
    dice: int  # how many it rolls, or leaves unrolled


@dataclass(frozen=True)
class Advice:
    basis: Basis
    options: tuple[Option, ...]  # best first; none once the game is over


@dataclass(frozen=True)
class _Outlook:
    """Where a move leaves the turn, before any dice land."""

    move: Move
    points: int
    dice: int
    opened: bool = False
    called: bool = False

    def worth(self, turn: TurnValues) -> float:
        if self.move.do == "pass":
            return float(turn.farkle[0])
        rolling = turn.roll_after_call if self.called else turn.roll
        values = turn.bank if self.move.do == "bank" else rolling
        held = hand(self.dice, waiting=turn.waiting and not self.opened)
        return float(values[self.points // STEP, held, 0])


def advise(state: State, table: OddsTable | None) -> Advice:
    basis = basis_of(state, table)
    outlooks = [_outlook(state, move) for move in legal_moves(state)]
    if not outlooks:
        return Advice(basis, ())
    reach = max(outlook.points for outlook in outlooks) // STEP
    points = points_turn(state, reach)
    turn = winning_turn(state, table, reach) if table else steady_turn(state, reach)
    outlooks.sort(key=lambda outlook: (outlook.worth(turn), outlook.worth(points)), reverse=True)
    options = (
        Option(
            outlook.move,
            chance=min(1.0, outlook.worth(turn)) if basis in ("exact", "estimate") else None,
            farkle=_risk(state, outlook),
            points=STEP * outlook.worth(points),
            turns=abs(outlook.worth(turn)) if basis == "solo" else None,
            turn_points=outlook.points,
            dice=outlook.dice,
        )
        for outlook in outlooks
    )
    return Advice(basis, tuple(options))


def basis_of(state: State, table: OddsTable | None) -> Basis:
    rules = state.rules
    if table is None:
        return "points"
    if table.rules != solved_rules(rules):
        raise ValueError("The table was solved for other rules than this game's.")
    if len(state.players) == 1:
        return "solo"
    closer_left = state.closer is not None and state.players[state.closer].out
    if len(state.remaining) > 2 or closer_left or rules.piggyback or rules.three_farkles_penalty:
        return "estimate"
    unsolved = rules.all_ones_win or rules.round_bank or rules.third_farkle_cancels
    unsolved = unsolved or rules.dice < DICE or rules.nothing_scores > 0 or rules.bump != "no"
    if unsolved or state.closing or rules.finish in ("equal_turns", "rounds"):
        return "estimate"
    return "exact"


def _outlook(state: State, move: Move) -> _Outlook:
    turn = state.turn
    if move.keep:
        choice = choose(state, move.keep)
        opened = turn.opened or choice.points >= state.rules.opening
        return _Outlook(move, turn.points + choice.points, choice.dice_left, opened, turn.called)
    if move.do == "piggyback" and state.offer:
        return _Outlook(move, state.offer.points, state.offer.dice)
    return _Outlook(move, 0, len(turn.dice) or DICE, called=move.do == "call")


def _risk(state: State, outlook: _Outlook) -> float:
    if outlook.move.do in ("bank", "pass"):
        return 0.0
    rules = state.rules
    room = rules.target - state.mover.score - outlook.points
    lost = sum(
        ways
        for least, ways in _least_keeps(rules, outlook.dice).items()
        if not least or (is_exact(rules) and least > room)
    )
    return lost / sum(rolls(outlook.dice).values())


@lru_cache(maxsize=64 * DICE)
def _least_keeps(rules: Ruleset, dice: int) -> Counter[int]:
    """The ways that a roll can fall, by the fewest points that it lets one keep."""
    least: Counter[int] = Counter()
    for roll, ways in rolls(dice).items():
        if not (rules.six_of_a_kind_wins and roll.count(roll[0]) == DICE):
            least[min(keeps(roll, rules).values(), default=0)] += ways
    return least
