"""Games between bots, through the real rules engine."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace

from games.rules.engine import dice_needed, play
from games.rules.moves import Move
from games.rules.scoring import FACES
from games.rules.state import Player, State, Turn
from games.strategy.bots import bot_move
from games.strategy.odds import OddsTable


def position(rules, *scores, dice=(), points=0, **fields) -> State:
    """The first player to move, with these dice showing and these points set aside."""
    players = tuple(Player(score, on_board=bool(score or not rules.opening)) for score in scores)
    fields.setdefault("round", 1 if rules.finish == "rounds" else None)
    return State(rules, players, turn=Turn(points=points, dice=tuple(dice)), **fields)


def with_dice(state: State, move: Move, rng: random.Random) -> Move:
    return replace(move, dice=tuple(rng.choices(FACES, k=dice_needed(state, move))))


def play_out(
    state: State, strengths: Sequence[str], table: OddsTable | None, rng: random.Random
) -> Iterator[tuple[Move, State]]:
    """Each move to the end of the game, with the state after it."""
    while not state.over:
        move = with_dice(state, bot_move(strengths[state.to_move], state, table, rng), rng)
        state = play(state, move)
        yield move, state


def final(
    state: State, strengths: Sequence[str], table: OddsTable | None, rng: random.Random
) -> State:
    *_, (_, last) = play_out(state, strengths, table, rng)
    return last
