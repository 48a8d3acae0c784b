"""The solver's values are those that the rules engine implies, and no choice does better."""

import random
from dataclasses import replace

import numpy as np
import pytest

from games.rules import PRESETS, Ruleset
from games.rules.engine import dice_needed, play
from games.rules.scoring import rolls
from games.rules.state import new_game
from games.strategy.advice import advise
from games.strategy.chances import winning_chances
from games.strategy.solver import chase_chances
from games.strategy.winning import turns_left, winning_turn
from tests.strategy.play import final, play_out, position
from tests.strategy.tables import shipped, solved

SMALL = Ruleset(target=1000, opening=300)
RULES = {
    "last round": SMALL,
    "first to target": replace(SMALL, finish="first_to_target"),
    "exact": replace(SMALL, finish="exact"),
    "exact retry": replace(SMALL, finish="exact_retry"),
    "farkle call": replace(SMALL, farkle_call=True),
}
FUSSY = Ruleset(
    target=700,
    opening=500,
    minimum_bank=350,
    must_roll_hot_dice=True,
    six_of_a_kind_wins=True,
    farkle_call=True,
)
FUSSY_RULES = {
    "fussy last round": replace(FUSSY, opening_in="turn"),
    "fussy first to target": replace(FUSSY, finish="first_to_target"),
    "fussy exact": replace(FUSSY, finish="exact"),
    "fussy exact retry": replace(FUSSY, finish="exact_retry", opening=0),
}


def outcomes(state, move):
    """Each state that a move can lead to, with its chance."""
    count = dice_needed(state, move)
    for dice, ways in rolls(count).items():
        yield ways / 6**count, play(state, replace(move, dice=dice))


def worth(state, player, table):
    """A player's chance with best play or, alone, the turns that the whole game will take."""
    if len(state.players) == 1:
        if state.turn.dice:
            return state.turns + 1 + advise(state, table).options[0].turns
        return state.turns + turns_left(state, table)
    if state.turn.dice:
        return advise(state, table).options[0].chance
    return winning_chances(state, table)[player]


def assert_agrees_with_the_engine(state, table):
    advice = advise(state, table)
    for option in advice.options:
        ahead = list(outcomes(state, option.move))
        expected = sum(chance * worth(after, state.to_move, table) for chance, after in ahead)
        claimed = state.turns + 1 + option.turns if advice.basis == "solo" else option.chance
        assert claimed == pytest.approx(expected, abs=1e-6), (state, option)
        lost = sum(
            chance
            for chance, after in ahead
            if after.turn.farkle
            or (after.turns > state.turns and after.last.outcome in ("farkle", "bust"))
        )
        assert option.farkle == pytest.approx(0 if option.move.do == "pass" else lost)
    if not state.turn.dice:
        assert claimed == pytest.approx(worth(state, state.to_move, table), abs=1e-6), state


def kinds_of_state(rules, players, rng):
    """From a few games, one state of each kind that the solver treats in its own way."""
    kinds = {}
    for _ in range(15):
        for _, state in play_out(new_game(rules, players), ["easy"] * players, None, rng):
            if not state.over:
                turn, last_round = state.turn, state.closer is not None
                stage = (bool(turn.dice), turn.farkle, turn.called)
                kinds[state.mover.on_board or turn.opened * 2, last_round, stage] = state
    return kinds.values()


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("name", RULES | FUSSY_RULES)
def test_each_choice_is_worth_the_average_of_where_its_dice_lead(name, players):
    rules = (RULES | FUSSY_RULES)[name]
    for state in kinds_of_state(rules, players, random.Random(name)):
        assert_agrees_with_the_engine(state, solved(rules))


@pytest.mark.parametrize("name", ["last round", "fussy last round", "fussy first to target"])
def test_turn_points_far_past_the_target_are_valued_as_well(name):
    rules = (RULES | FUSSY_RULES)[name]
    state = position(rules, 0, 500, dice=[5], points=9000)
    assert_agrees_with_the_engine(state, solved(rules))


@pytest.mark.slow
@pytest.mark.parametrize("name", RULES)
def test_simulated_games_are_won_as_often_as_the_solver_says(name):
    rules, rng, games = RULES[name], random.Random(name), 600
    table, start = solved(rules), position(rules, 0, 500)
    won = sum(final(start, ["perfect"] * 2, table, rng).winner == 0 for _ in range(games))
    chance = table.wins[0, 10]
    assert won / games == pytest.approx(chance, abs=3 * (chance * (1 - chance) / games) ** 0.5)


@pytest.mark.parametrize("preset", PRESETS)
def test_a_shipped_table_satisfies_the_optimality_equations(preset):
    table, rules, rng = shipped(preset), PRESETS[preset], random.Random(preset)
    scores = range(0, rules.target, 50)
    edges = [scores[0], scores[1], scores[-1]]
    duels = [(one, other) for one in edges for other in edges]
    duels += [rng.choices(scores, k=2) for _ in range(40)]
    reach = len(scores) + 2 * table.safe_lead + 20  # past where the solver stopped looking
    for score, other in duels:
        duel = winning_turn(position(rules, score, other), table, reach)
        assert duel.start[0] == pytest.approx(table.wins[score // 50, other // 50], abs=1e-6)
    for score in edges + rng.sample(scores, 10):
        solo = winning_turn(position(rules, score), table, reach)
        assert 1 - solo.start[0] == pytest.approx(table.turns[score // 50], abs=1e-6)
    needs = np.arange(0, table.chase.shape[-1], 37)
    for on_board in False, True:
        fresh = chase_chances(rules, needs, on_board=on_board or not rules.opening)
        np.testing.assert_allclose(table.chase[int(on_board)][:, needs], fresh, atol=1e-6)
