"""The solver's values are those that the rules engine implies, and no choice does better."""

import random
from dataclasses import replace

import numpy as np
import pytest

from games.rules import PRESETS, Ruleset
from games.rules.engine import dice_needed, play
from games.rules.moves import Move
from games.rules.scoring import rolls
from games.rules.state import new_game
from games.strategy.advice import advise
from games.strategy.chase import chase_chances
from games.strategy.winning import solo_worth, winning_chances, winning_turn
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
FIVE = Ruleset(dice=5, target=700, opening=300, all_ones_win=True, more_of_a_kind="plus_100")
OWN = [{"dice": "aaabb", "points": 900}, {"dice": "1234", "points": 250}]
OTHER_FAMILIES = {
    "five dice": replace(FIVE, combinations=OWN, must_roll_hot_dice=True),
    "five dice exact": replace(FIVE, finish="exact", keep_all=True, nothing_scores=200),
    "nothing scores": Ruleset(target=600, opening=0, nothing_scores=500, minimum_bank=300),
    "round bank": replace(FIVE, round_bank=True, nothing_scores=50, farkle_call=True),
    "round bank exact": replace(FIVE, round_bank=True, finish="exact_retry"),
    "equal turns": replace(SMALL, finish="equal_turns", target=700, keep_all=True),
    "rounds": replace(SMALL, finish="rounds", rounds=2),
    "fussy rounds": replace(FIVE, finish="rounds", rounds=2, round_bank=True, opening_in="turn"),
}
EVERY_KIND = RULES | FUSSY_RULES | OTHER_FAMILIES


def outcomes(state, move):
    """Each state that a move can lead to, with its chance."""
    count = dice_needed(state, move)
    for dice, ways in rolls(count).items():
        yield ways / 6**count, play(state, replace(move, dice=dice))


def worth(state, player, table):
    """A player's chance with best play or, alone, the final score or the turns in all."""
    if state.turn.dice:
        return claim(state, advise(state, table).options[0])
    if len(state.players) > 1:
        return winning_chances(state, table)[player]
    return (
        solo_worth(state, table) / 1000 if state.round else state.turns - solo_worth(state, table)
    )


def claim(state, option):
    if option.total is not None:
        return option.total / 1000
    return option.chance if option.turns is None else state.turns + 1 + option.turns


def assert_agrees_with_the_engine(state, table):
    advice = advise(state, table)
    for option in advice.options:
        ahead = list(outcomes(state, option.move))
        expected = sum(chance * worth(after, state.to_move, table) for chance, after in ahead)
        claimed = claim(state, option)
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
    for game in range(15):
        start = new_game(rules, players, starts=[250 * (game % 3 == 0)] * players)
        for _, state in play_out(start, ["easy"] * players, None, rng):
            if not state.over:
                turn, seat = state.turn, rules.finish in ("equal_turns", "rounds") and state.to_move
                stage = (bool(turn.dice), turn.farkle, turn.called)
                kinds[state.mover.on_board or turn.opened * 2, state.last_round, seat, stage] = (
                    state
                )
    return kinds.values()


@pytest.mark.parametrize("players", [1, 2])
@pytest.mark.parametrize("name", EVERY_KIND)
def test_each_choice_is_worth_the_average_of_where_its_dice_lead(name, players):
    rules = EVERY_KIND[name]
    for state in kinds_of_state(rules, players, random.Random(name)):
        assert_agrees_with_the_engine(state, solved(rules))


@pytest.mark.parametrize(
    "name",
    ["last round", "fussy first to target", "exact", "round bank exact", "equal turns", "rounds"],
)
def test_it_is_still_so_after_a_close(name):
    rules = EVERY_KIND[name]
    for scores in (0, 0), (500, 500), (300, 600), (600, 0), (550,):
        for seat in range(len(scores)):
            for dice in (), (1, 5, 3):
                state = position(rules, *scores, dice=dice, to_move=seat, turns=seat + 2)
                assert_agrees_with_the_engine(play(state, Move("close")), solved(rules))


@pytest.mark.parametrize(
    "name", ["last round", "fussy last round", "fussy first to target", "nothing scores", "rounds"]
)
def test_turn_points_far_past_the_target_are_valued_as_well(name):
    rules = EVERY_KIND[name]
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
    table, rng = shipped(preset), random.Random(preset)
    rules, scores = table.rules, range(0, table.rules.target, 50)
    edges = [scores[0], scores[1], scores[-1]]
    games = [(one, other) for one in edges for other in edges] + [(one,) for one in edges]
    games += [rng.choices(scores, k=players) for players in [2] * 40 + [1] * 10]
    reach = len(scores) + 2 * table.safe_lead + 20  # past where the solver stopped looking
    assert table.exact
    for game in games:
        state = position(rules, *game, to_move=rng.randrange(len(game)))
        state = replace(state, round=state.round and rng.randint(1, rules.rounds))
        turn = winning_turn(state, table, reach).start[0]
        if len(game) == 2:
            assert turn == pytest.approx(winning_chances(state, table)[state.to_move], abs=1e-6)
        else:
            assert turn - (not state.round) == pytest.approx(
                solo_worth(state, table), rel=1e-7, abs=1e-6
            )
    needs = np.arange(0, table.chase.shape[-1], 37)
    for on_board in (False, True) if rules.finish == "last_round" else ():
        fresh = chase_chances(rules, needs, on_board=on_board or not rules.opening)
        np.testing.assert_allclose(table.chase[int(on_board)][:, needs], fresh, atol=1e-6)


def test_a_lead_too_wide_for_the_table_of_rounds_is_never_lost():
    wins = shipped("ten_rounds").wins
    assert wins[..., 0].max() < 1e-6 and wins[..., -1].min() > 1 - 1e-6
