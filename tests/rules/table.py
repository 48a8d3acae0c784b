"""Shorthand for writing games down: `after(game(), roll("111236"), bank("111"))`."""

from dataclasses import replace

import pytest

from games.rules import Ruleset
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.reasons import IllegalMove
from games.rules.state import new_game

ADA, BO, CY = range(3)
PASS, SKIP, JOIN, END = Move("pass"), Move("skip"), Move("join"), Move("end")
CLOSE = Move("close")


def faces(digits):
    return tuple(map(int, digits))


def own(**points):
    """Own combinations, by their patterns: `own(aaabb=1500)`."""
    return [{"dice": dice, "points": worth} for dice, worth in points.items()]


def game(*scores, **settings):
    """A game at these scores, or of two at 0. Whoever has points is on the board."""
    scores = scores or (0, 0)
    state = new_game(Ruleset(**settings), len(scores))
    players = (
        replace(player, score=score, on_board=player.on_board or score > 0)
        for player, score in zip(state.players, scores, strict=True)
    )
    return replace(state, players=tuple(players))


def roll(dice):
    return Move("roll", dice=faces(dice))


def keep(kept, *, roll):
    return Move("roll", faces(kept), faces(roll))


def bank(kept):
    return Move("bank", faces(kept))


def call(dice):
    return Move("call", dice=faces(dice))


def piggyback(dice):
    return Move("piggyback", dice=faces(dice))


def enter(points):
    return Move("enter", points=points)


def leave(player):
    return Move("leave", player=player)


FARKLE = roll("223346")


def after(state, *moves):
    for move in moves:
        state = play(state, move)
    return state


def refusal(state, *moves):
    """Why the last of these moves is refused; those before it must be legal."""
    state = after(state, *moves[:-1])
    with pytest.raises(IllegalMove) as refused:
        play(state, moves[-1])
    assert str(refused.value).endswith((".", "!"))
    return refused.value.why


def scores(state):
    return [player.score for player in state.players]
