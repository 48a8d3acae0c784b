"""What a bot does. It sees the table as any player does, and never the dice to come."""

import random

from games.rules.choices import choices, legal_moves
from games.rules.moves import Move
from games.rules.state import State
from games.strategy.advice import advise
from games.strategy.odds import OddsTable
from games.strategy.seats import rivals, score_to_beat

STRENGTHS = ("easy", "steady", "perfect")

_WORTH_BANKING = (200, 300, 300, 400, 500, 700)  # the easy bot's moods
_PLENTY_OF_DICE = 5
_ENOUGH_TO_PIGGYBACK = 3


def bot_move(strength: str, state: State, table: OddsTable | None, rng: random.Random) -> Move:
    """Choose a legal move for the player to move, without its dice."""
    if strength not in STRENGTHS:
        raise ValueError(f"A bot's strength is one of: {', '.join(STRENGTHS)}.")
    moves = legal_moves(state)
    if not moves:
        raise ValueError("The game is over.")
    if len(moves) == 1:
        return moves[0]
    if strength == "easy":
        return _by_habit(state, rng)
    return advise(state, table if strength == "perfect" else None).options[0].move


def _by_habit(state: State, rng: random.Random) -> Move:
    """Keep everything that scores, and bank when it feels like a lot."""
    if state.turn.farkle:
        return Move("call")
    if state.offer:
        return Move("piggyback" if state.offer.dice >= _ENOUGH_TO_PIGGYBACK else "roll")
    choice = choices(state)[0]
    points = state.turn.points + choice.points
    score = state.mover.score + points
    if choice.cannot_bank:
        bank = False
    elif state.last_round and rivals(state) and state.mover.score <= score_to_beat(state):
        bank = score > score_to_beat(state)
    elif (score >= state.rules.target and not state.round) or not state.mover.on_board:
        bank = True
    else:
        bank = choice.dice_left < _PLENTY_OF_DICE and points >= rng.choice(_WORTH_BANKING)
    return Move("bank" if bank else "roll", choice.keep)
