"""What the player to move may do with the dice on the table."""

from collections import Counter
from dataclasses import dataclass

from games.rules.moves import Move
from games.rules.reasons import IllegalMove, Why
from games.rules.ruleset import is_exact
from games.rules.scoring import Faces, keeps, score
from games.rules.state import State


@dataclass(frozen=True)
class Choice:
    """A legal keep. The player may always roll on with it, bank it, or both."""

    keep: Faces
    points: int
    hot_dice: bool
    dice_left: int  # to roll next: all of them after hot dice
    cannot_roll: IllegalMove | None
    cannot_bank: IllegalMove | None


def choices(state: State) -> list[Choice]:
    """Every legal keep, best first: by points, then hot dice, then the fewest dice."""
    found = [
        _choice(state, keep, points)
        for keep, points in keeps(state.turn.dice, state.rules).items()
        if not passes_target(state, state.turn.points + points)
    ]
    return sorted(found, key=lambda choice: (-choice.points, not choice.hot_dice, len(choice.keep)))


def choose(state: State, keep: Faces) -> Choice:
    """The choice that keeps these dice."""
    if state.turn.farkle:
        raise IllegalMove(Why.CALL_OR_PASS)
    if not state.turn.dice:
        raise IllegalMove(Why.ROLL_FIRST)
    if not keep:
        raise IllegalMove(Why.KEEP_SOMETHING)
    if not Counter(keep) <= Counter(state.turn.dice):
        raise IllegalMove(Why.NOT_SHOWING)
    points = score(keep, state.rules)
    if not points:
        raise IllegalMove(Why.NOT_SCORING)
    keep = tuple(sorted(keep))
    if state.rules.keep_all and keep not in keeps(state.turn.dice, state.rules):
        raise IllegalMove(Why.KEEP_ALL)
    if passes_target(state, state.turn.points + points):
        raise IllegalMove(Why.PAST_TARGET, target=state.rules.target)
    return _choice(state, keep, points)


def legal_moves(state: State) -> list[Move]:
    """The moves that play the turn on, before their dice are rolled."""
    if state.over:
        return []
    if state.turn.farkle:
        return [Move("call"), Move("pass")]
    if not state.turn.dice:
        return [Move("roll"), Move("piggyback")] if state.offer else [Move("roll")]
    options = choices(state)
    rolls = [Move("roll", choice.keep) for choice in options if not choice.cannot_roll]
    return rolls + [Move("bank", choice.keep) for choice in options if not choice.cannot_bank]


def hits_target(state: State, turn_points: int) -> bool:
    return is_exact(state.rules) and state.mover.score + turn_points == state.rules.target


def passes_target(state: State, turn_points: int) -> bool:
    return is_exact(state.rules) and state.mover.score + turn_points > state.rules.target


def too_little(state: State, turn_points: int, *, opened: bool) -> IllegalMove | None:
    """Why these points fall short of the opening or the minimum bank, if they do."""
    rules = state.rules
    if hits_target(state, turn_points):
        return None
    if not state.mover.on_board:
        if rules.opening_in == "roll" and not opened:
            return IllegalMove(Why.OPENING_ROLL, opening=rules.opening)
        if turn_points < rules.opening:
            return IllegalMove(Why.OPENING_TURN, opening=rules.opening)
    if turn_points < rules.minimum_bank:
        return IllegalMove(Why.MINIMUM_BANK, minimum=rules.minimum_bank)
    return None


def not_round(state: State, turn_points: int) -> IllegalMove | None:
    """Why these points cannot be banked, if only round hundreds can and they are none."""
    if state.rules.round_bank and turn_points % 100 and not hits_target(state, turn_points):
        return IllegalMove(Why.ROUND_BANK, points=turn_points)
    return None


def _choice(state: State, keep: Faces, points: int) -> Choice:
    rules, turn = state.rules, state.turn
    left = len(turn.dice) - len(keep)
    total = turn.points + points
    cannot_roll = None
    opened = turn.opened or points >= rules.opening
    cannot_bank = too_little(state, total, opened=opened) or not_round(state, total)
    if hits_target(state, total):
        cannot_roll = IllegalMove(Why.MUST_BANK, target=rules.target)
    elif not left and rules.must_roll_hot_dice:
        cannot_bank = cannot_bank or IllegalMove(Why.MUST_ROLL)
    return Choice(keep, points, not left, left or rules.dice, cannot_roll, cannot_bank)
