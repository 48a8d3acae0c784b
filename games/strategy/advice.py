"""Every legal move of the player to move, valued and put in order."""

from dataclasses import dataclass
from operator import itemgetter
from typing import Literal

from games.rules.choices import legal_moves
from games.rules.moves import Move
from games.rules.ruleset import STEP
from games.rules.scoring import score
from games.rules.stakes import bank_loses, risk_of_rolling
from games.rules.state import State
from games.strategy.odds import OddsTable, left_out, solved_rules
from games.strategy.points import points_turn, steady_turn
from games.strategy.rolls import hand
from games.strategy.turn import TurnValues
from games.strategy.winning import winning_turn

Basis = Literal["exact", "estimate", "solo", "total", "points"]

DIGITS = 12  # Choices that agree this far are equally good.


@dataclass(frozen=True)
class Option:
    move: Move
    chance: float | None  # of winning, before any dice land; only for "exact" and "estimate"
    farkle: float  # the chance that its roll is a farkle or a bust; 0 where it rolls nothing
    points: float  # what the turn is then worth on average, if the rest is played for points
    turns: float | None  # for "solo": the turns to expect after this one
    turn_points: int  # set aside once the move is made
    dice: int  # how many it rolls, or leaves unrolled
    total: float | None = None  # for "total": the final score to expect
    loses: bool = False  # It is a bank that leaves no way to win.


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
            return round(float(turn.farkle[0]), DIGITS)
        rolling = turn.roll_after_call if self.called else turn.roll
        values = turn.bank if self.move.do == "bank" else rolling
        held = hand(self.dice, waiting=turn.waiting and not self.opened)
        return round(float(values[self.points // STEP, held, 0]), DIGITS)


def advise(state: State, table: OddsTable | None) -> Advice:
    basis = basis_of(state, table)
    outlooks = [_outlook(state, move) for move in legal_moves(state)]
    if not outlooks:
        return Advice(basis, ())
    reach = max(outlook.points for outlook in outlooks) // STEP
    points = points_turn(state, reach)
    turn = winning_turn(state, table, reach) if table else steady_turn(state, reach)
    farkle = round(float(turn.farkle[0]), DIGITS)
    options = []
    for outlook in outlooks:
        worth, for_points = outlook.worth(turn), outlook.worth(points)
        option = Option(
            outlook.move,
            chance=min(1.0, max(0.0, worth)) if basis in ("exact", "estimate") else None,
            farkle=_risk(state, outlook),
            points=STEP * for_points,
            turns=abs(worth) if basis == "solo" else None,
            turn_points=outlook.points,
            dice=outlook.dice,
            total=worth if basis == "total" else None,
            loses=outlook.move.do == "bank" and bank_loses(state, outlook.move.keep),
        )
        # Dice that cannot farkle put off a win without risking it, but there is no need to.
        settles = outlook.move.do == "bank" and worth > farkle
        options.append(((not option.loses, worth, settles, for_points), option))
    options.sort(key=itemgetter(0), reverse=True)
    return Advice(basis, tuple(option for _, option in options))


def basis_of(state: State, table: OddsTable | None) -> Basis:
    rules = state.rules
    if table is None:
        return "points"
    if table.rules != solved_rules(rules):
        raise ValueError("The table was solved for other rules than this game's.")
    if len(state.players) == 1:
        return "total" if state.round else "solo"
    closer_left = state.closer is not None and state.players[state.closer].out
    if len(state.remaining) > 2 or closer_left or left_out(rules) or not table.exact:
        return "estimate"
    return "exact"


def _outlook(state: State, move: Move) -> _Outlook:
    rules, turn = state.rules, state.turn
    if move.keep:
        points, left = score(move.keep, rules), len(turn.dice) - len(move.keep)
        opened = turn.opened or points >= rules.opening
        return _Outlook(move, turn.points + points, left or rules.dice, opened, turn.called)
    if move.do == "piggyback" and state.offer:
        return _Outlook(move, state.offer.points, state.offer.dice)
    return _Outlook(move, 0, len(turn.dice) or rules.dice, called=move.do == "call")


def _risk(state: State, outlook: _Outlook) -> float:
    if outlook.move.do in ("bank", "pass"):
        return 0.0
    return risk_of_rolling(state, outlook.points, outlook.dice).either
