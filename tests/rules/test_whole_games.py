"""Whole games under random settings. Each seed is the same game on every run."""

import json
import random
from contextlib import suppress
from dataclasses import replace
from itertools import combinations, pairwise

import pytest

from games.rules import dice
from games.rules.choices import legal_moves
from games.rules.engine import dice_needed, play
from games.rules.moves import Move, write_move
from games.rules.reasons import IllegalMove
from games.rules.record import as_record, replay
from games.rules.ruleset import is_exact, write_rules
from games.rules.snapshot import read_state, write_state
from games.rules.state import new_game
from tests.rules.random_games import random_move, random_rules
from tests.rules.table import PASS

ENOUGH_MOVES = 15_000


@pytest.fixture(scope="module", params=range(60))
def played(request):
    """A game's record, and its state before the first move and after each."""
    chance, seed = random.Random(request.param), f"seed-{request.param}"
    rules, players = random_rules(chance), chance.choice([1, 2, 2, 3, 4, 12])
    starts = [chance.choice([0, 0, chance.randrange(0, rules.target, 50)]) for _ in range(players)]
    states, moves, rolls = [new_game(rules, players, starts)], [], 0
    while not states[-1].over and len(moves) < ENOUGH_MOVES:
        move = random_move(chance, states[-1])
        if count := dice_needed(states[-1], move):
            rolls += 1
            move = replace(move, dice=dice.roll(seed, rolls, count))
        states.append(play(states[-1], move))
        moves.append(write_move(move) | {"name": "Newcomer"})
    record = {"format": 1, "rules": write_rules(rules), "players": ["P"] * players, "moves": moves}
    return record | {"starts": starts, "seed": seed, "scheme": dice.SCHEME}, states


def test_a_game_never_sticks_and_is_won_by_the_rules(played):
    end = played[1][-1]
    assert end.over
    if end.winner is None:
        assert not end.remaining
    elif end.last.outcome != "six":
        best = max(end.players[index].score for index in end.remaining)
        assert end.winner in end.remaining
        assert end.players[end.winner].score == best
        assert best >= end.rules.target or len(end.remaining) == 1 or end.last_round


def test_a_record_replays_to_the_same_states(played):
    record, states = played
    assert list(replay(as_record(json.loads(json.dumps(record))))) == states


def test_a_snapshot_reads_back_as_the_same_state(played):
    for state in played[1]:
        stored = json.loads(json.dumps(write_state(state)))
        assert (read_state(stored, state.rules), stored) == (state, write_state(state))


def test_scores_are_the_sum_of_the_head_starts_turns_and_bumps(played):
    totals = played[0]["starts"] + [0] * 12
    for before, state in pairwise(played[1]):
        if state.turns > before.turns:
            totals[state.last.player] += state.last.points
            for bump in state.last.bumps:
                assert totals[bump.player] == bump.before > bump.after
                totals[bump.player] = bump.after
        for player, total in zip(state.players, totals, strict=False):
            assert player.score == total >= 0
            assert not (is_exact(state.rules) and total > state.rules.target)


def test_the_moves_on_offer_are_exactly_those_that_the_rules_accept(played):
    for state in played[1][:40]:
        showing = sorted(state.turn.dice)
        kept = {keep for size in range(7) for keep in combinations(showing, size)}
        tried = [Move(do, keep) for do in ("roll", "bank") for keep in kept]
        accepted = set()
        for move in [*tried, Move("piggyback"), Move("call"), PASS]:
            with suppress(IllegalMove):
                play(state, replace(move, dice=(1,) * dice_needed(state, move)))
                accepted.add(move)
        assert accepted == set(legal_moves(state))
