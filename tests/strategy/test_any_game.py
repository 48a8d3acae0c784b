"""Advice, bots and reviews hold up in disorderly games under every kind of setting."""

import json
import math
import random
from dataclasses import asdict, replace

import pytest

from games.rules import Ruleset
from games.rules.choices import legal_moves
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.reasons import IllegalMove
from games.rules.state import new_game
from games.strategy.advice import advise
from games.strategy.bots import STRENGTHS, bot_move
from games.strategy.grades import weigh
from games.strategy.review import review
from tests.strategy.play import with_dice
from tests.strategy.tables import solved

RULES = {
    "last round": Ruleset(target=1000, opening=300),
    "first to target": Ruleset(
        target=1000, finish="first_to_target", must_roll_hot_dice=True, minimum_bank=300
    ),
    "exact": Ruleset(target=1000, finish="exact", opening=0, six_of_a_kind_wins=True),
    "exact retry": Ruleset(
        target=1000, finish="exact_retry", opening=300, opening_in="turn", farkle_call=True
    ),
    "equal turns": Ruleset(
        target=800, finish="equal_turns", opening=300, dice=5, round_bank=True, all_ones_win=True
    ),
    "rounds": Ruleset(
        finish="rounds", rounds=3, opening=300, nothing_scores=500, six_of_a_kind_wins=True
    ),
    "own combinations": Ruleset(
        target=800,
        opening=0,
        dice=5,
        keep_all=True,
        more_of_a_kind="plus_100",
        combinations=[{"dice": "aaabb", "points": 1500}, {"dice": "1234", "points": 50}],
    ),
}
GAMES = 12


def disorderly_game(state, table, rng):
    """The moves and states of a game in which anything that the rules allow may happen."""
    while not state.over:
        chance = rng.random()
        if chance < 0.1:
            move = rng.choice(
                [
                    Move("skip"),
                    Move("join"),
                    Move("close" if chance < 0.05 else "skip"),
                    Move("leave", player=rng.choice(state.remaining)),
                    Move("enter", points=rng.choice([0, 350, 800, 30_000])),
                    Move("end" if chance < 0.01 else "skip"),
                ]
            )
        elif chance < 0.4:
            move = with_dice(state, rng.choice(legal_moves(state)), rng)
        else:
            move = bot_move(rng.choice(STRENGTHS), state, table, rng)
            assert move in legal_moves(state)
            move = with_dice(state, move, rng)
        try:
            state = play(state, move)
        except IllegalMove:
            assert move.do in ("join", "enter", "close")
        else:
            yield move, state


@pytest.fixture(scope="module", params=RULES)
def games(request):
    rng, table, played = random.Random(request.param), solved(RULES[request.param]), []
    for number in range(GAMES):
        rules = replace(
            table.rules,
            piggyback=rng.random() < 0.4,
            bump=rng.choice(["no", "no", "last_bank", "to_zero"]),
            **rng.choice([{}, {}, {"three_farkles_penalty": 500}, {"third_farkle_cancels": True}]),
        )
        starts = rng.choices([0, 0, 50, 350], k=(1, 2, 2, 3, 5, 12)[number % 6])
        game = disorderly_game(new_game(rules, len(starts), starts), table, rng)
        played.append((starts, *zip(*game, strict=True), table))
    return played


def test_advice_values_every_legal_move_and_puts_the_best_first(games):
    for _, _, states, table in games:
        for state in states:
            for advice in advise(state, table), advise(state, None):
                options = advice.options
                assert len(options) == len(legal_moves(state))
                assert {option.move for option in options} == set(legal_moves(state))
                assert all(0 <= one.farkle < 1 and 0 <= one.points < math.inf for one in options)
                if advice.basis in ("exact", "estimate"):
                    chances = [1, *(option.chance for option in options), 0]
                    assert chances == sorted(chances, reverse=True)
                elif advice.basis == "solo":
                    turns = [0, *(option.turns for option in options), 1000]
                    assert turns == sorted(turns)
                elif advice.basis == "total":
                    totals = [1e6, *(option.total for option in options), 0]
                    assert totals == sorted(totals, reverse=True)


def test_the_parts_of_a_review_add_up_to_the_change_from_first_move_to_last(games):
    for starts, moves, states, table in games:
        found = review(states[0].rules, len(starts), moves, table, starts)
        last = found.moves[-1]
        for seat, one in enumerate(found.players):
            if found.basis == "solo":
                change = found.turns - last.turns
            elif found.basis == "total":
                change = last.total - found.total
            else:
                change = last.chances[seat] - found.chances[seat]
            assert one.luck + one.skill + one.others + one.entered + one.events == pytest.approx(
                change, abs=1e-9
            )
            assert one.change == pytest.approx(change, abs=1e-9)
            assert one.skill <= 0


def test_a_bank_that_the_engine_makes_a_loss_is_a_blunder_and_never_advised(games):
    for _, _, states, table in games:
        for state in states:
            options = advise(state, table).options if len(state.players) > 1 else ()
            for option in (one for one in options if one.move.do == "bank"):
                after = play(state, option.move)
                if after.over and after.winner != state.to_move:
                    assert weigh(option, options[0]).grade == "blunder"


def test_a_review_shares_one_win_among_those_still_in(games):
    for starts, moves, states, table in games:
        found = review(states[0].rules, len(starts), moves, table, starts)
        json.dumps(asdict(found), allow_nan=False)
        if found.basis in ("solo", "total"):
            continue
        for move, state in zip(found.moves, states, strict=True):
            assert sum(move.chances) == pytest.approx(1, abs=1e-6)
            assert min(move.chances) >= 0
            if state.remaining:
                assert sum(move.chances[seat] for seat in state.remaining) == sum(move.chances)
        if states[-1].winner is not None:
            assert found.moves[-1].chances[states[-1].winner] == 1
