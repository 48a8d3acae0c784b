"""Playing a move: a state and a move give the next state, or raise `IllegalMove`."""

from dataclasses import replace

from games.rules.choices import Choice, choose, not_round, passes_target, too_little
from games.rules.moves import Move
from games.rules.order import close, end_turn, finish, join, leave
from games.rules.reasons import IllegalMove, Why
from games.rules.ruleset import STEP, is_exact
from games.rules.scoring import Faces, keeps, wins_at_once
from games.rules.state import Offer, Roll, State, Turn

MOST_ENTERED = 100_000


def play(state: State, move: Move) -> State:
    if state.over:
        raise IllegalMove(Why.GAME_OVER)
    match move.do:
        case "roll" | "piggyback" | "call":
            turn, count = _pick_up(state, move)
            if len(move.dice) != count:
                raise IllegalMove(Why.DICE_COUNT, count=count, given=len(move.dice))
            return _land(state, turn, move.dice)
        case "bank":
            return _bank(state, move.keep)
        case "pass":
            if not state.turn.farkle:
                raise IllegalMove(Why.NO_FARKLE)
            return end_turn(state, "farkle")
        case "enter":
            return _enter(state, move.points)
        case "skip":
            return end_turn(state, "skip")
        case "leave":
            return leave(state, move.player)
        case "join":
            return join(state)
        case "close":
            return close(state)
        case "end":
            return finish(state, winner=None)


def dice_needed(state: State, move: Move) -> int:
    """How many dice a move rolls. An illegal roll raises here, before any die is cast."""
    if state.over:
        raise IllegalMove(Why.GAME_OVER)
    return _pick_up(state, move)[1] if move.do in ("roll", "piggyback", "call") else 0


def _pick_up(state: State, move: Move) -> tuple[Turn, int]:
    """The turn as the dice leave the hand, and how many they are."""
    turn = state.turn
    if move.do == "piggyback":
        if not state.offer:
            raise IllegalMove(Why.NO_PIGGYBACK)
        return Turn(points=state.offer.points, carried=state.offer.points), state.offer.dice
    if move.do == "call":
        if not turn.farkle:
            raise IllegalMove(Why.NO_FARKLE)
        rolls = (*turn.rolls, Roll(turn.dice))
        return Turn(rolls=rolls, called=True, carried=turn.carried), len(turn.dice)
    if not turn.dice and not move.keep:
        return turn, state.rules.dice
    choice = choose(state, move.keep)
    if choice.cannot_roll:
        raise choice.cannot_roll
    return _set_aside(state, choice), choice.dice_left


def _set_aside(state: State, choice: Choice) -> Turn:
    turn = state.turn
    return replace(
        turn,
        points=turn.points + choice.points,
        rolls=(*turn.rolls, Roll(turn.dice, choice.keep, choice.points)),
        dice=(),
        opened=turn.opened or choice.points >= state.rules.opening,
    )


def _land(state: State, turn: Turn, dice: Faces) -> State:
    rules = state.rules
    scoring = keeps(dice, rules)
    may_call = not scoring and rules.farkle_call and not turn.called
    state = replace(state, turn=replace(turn, dice=dice, farkle=may_call), offer=None)
    if wins_at_once(dice, rules):
        return end_turn(state, "six")
    if not scoring:
        return state if may_call else end_turn(state, "farkle")
    if passes_target(state, turn.points + min(scoring.values())):
        return end_turn(state, "bust")
    return state


def _bank(state: State, keep: Faces) -> State:
    choice = choose(state, keep)
    if choice.cannot_bank:
        raise choice.cannot_bank
    turn = _set_aside(state, choice)
    state = end_turn(replace(state, turn=turn), "bank")
    if _may_piggyback(state, turn.points):
        return replace(state, offer=Offer(turn.points, choice.dice_left))
    return state


def _may_piggyback(state: State, points: int) -> bool:
    rules = state.rules
    if not rules.piggyback or state.over or len(state.players) == 1:
        return False
    too_far = is_exact(rules) and state.mover.score + points >= rules.target
    return state.mover.on_board and not too_far


def _enter(state: State, points: int) -> State:
    """A whole turn played with real dice. Nobody saw its rolls, so the opening counts over it."""
    if state.turn.dice:
        raise IllegalMove(Why.TURN_BEGUN)
    if points % STEP or not 0 <= points <= MOST_ENTERED:
        raise IllegalMove(Why.ENTERED_POINTS, points=points, most=MOST_ENTERED)
    if refusal := not_round(state, points):
        raise refusal
    state = replace(state, turn=Turn(points=points))
    if not points:
        return end_turn(state, "farkle")
    if passes_target(state, points):
        return end_turn(state, "bust")
    if refusal := too_little(state, points, opened=True):
        raise refusal
    return end_turn(state, "bank")
