import pytest

from games.rules.choices import choices, legal_moves
from games.rules.engine import dice_needed
from games.rules.moves import Move
from games.rules.reasons import IllegalMove, Why
from tests.rules.table import (
    ADA,
    BO,
    CY,
    FARKLE,
    after,
    bank,
    faces,
    game,
    keep,
    refusal,
    roll,
    scores,
)

OPEN = game(opening=0)


def test_a_turn_starts_with_a_roll_of_all_six_dice():
    assert legal_moves(OPEN) == [Move("roll")]
    assert refusal(OPEN, roll("12345")) is Why.DICE_COUNT
    assert refusal(OPEN, bank("1")) is Why.ROLL_FIRST
    assert refusal(OPEN, keep("1", roll="12345")) is Why.ROLL_FIRST


def test_at_least_one_die_is_set_aside_from_each_roll():
    assert refusal(OPEN, roll("122346"), roll("122346")) is Why.KEEP_SOMETHING
    assert refusal(OPEN, roll("122346"), bank("")) is Why.KEEP_SOMETHING


def test_every_kept_die_must_score():
    assert refusal(OPEN, roll("122346"), bank("12")) is Why.NOT_SCORING


def test_only_dice_that_are_showing_can_be_kept():
    assert refusal(OPEN, roll("122346"), bank("11")) is Why.NOT_SHOWING


def test_a_player_need_not_keep_all_that_score():
    assert after(OPEN, roll("111536"), keep("5", roll="12346")).turn_points == 50


def test_the_dice_that_are_left_are_rolled():
    assert refusal(OPEN, roll("111236"), keep("111", roll="1234")) is Why.DICE_COUNT


def test_a_bank_scores_the_turn_points_and_ends_the_turn():
    state = after(OPEN, roll("111236"), keep("111", roll="523"), bank("5"))
    assert (scores(state), state.to_move, state.turn_points) == ([1050, 0], BO, 0)


def test_combinations_count_only_within_one_roll():
    assert scores(after(OPEN, roll("112366"), keep("11", roll="1234"), bank("1"))) == [300, 0]


def test_hot_dice_are_rolled_six_again():
    state = after(OPEN, roll("111236"), keep("111", roll="555"), keep("555", roll="122346"))
    assert (state.turn_points, len(state.turn.dice)) == (1500, 6)


def test_a_farkle_loses_the_turn_points_and_ends_the_turn():
    state = after(game(900, 0), roll("111236"), keep("111", roll="234"))
    assert (scores(state), state.to_move) == ([900, 0], BO)
    assert (state.last.outcome, state.last.lost) == ("farkle", 1000)
    assert state.last.turn.dice == faces("234")


def test_the_turn_passes_round_the_table():
    movers = [after(game(0, 0, 0), *[FARKLE] * turns).to_move for turns in range(4)]
    assert movers == [ADA, BO, CY, ADA]


def test_a_minimum_bank_holds_on_every_turn():
    state = after(game(5000, 0, minimum_bank=300), roll("112346"))
    assert refusal(state, bank("11")) is Why.MINIMUM_BANK
    assert scores(after(state, keep("11", roll="1234"), bank("1"))) == [5300, 0]


def test_hot_dice_may_be_banked_unless_they_must_be_rolled():
    assert scores(after(OPEN, roll("111555"), bank("111555"))) == [1500, 0]
    state = after(game(opening=0, must_roll_hot_dice=True), roll("111555"))
    assert refusal(state, bank("111555")) is Why.MUST_ROLL
    assert scores(after(state, bank("11155"))) == [1100, 0]


def test_the_best_keep_has_the_most_points():
    assert choices(after(OPEN, roll("111122")))[0].keep == faces("1111")


def test_of_equal_keeps_the_best_makes_hot_dice_and_otherwise_takes_the_fewest():
    assert choices(after(OPEN, roll("234556")))[0].keep == faces("234556")
    five_left = after(game(), roll("123466"), keep("1", roll="23456"))
    assert choices(five_left)[0].keep == faces("23456")
    assert choices(after(OPEN, roll("234566")))[0].keep == faces("5")


def test_a_roll_is_judged_before_any_die_is_cast():
    state = after(OPEN, roll("111236"))
    assert dice_needed(state, Move("roll", faces("11"))) == 4
    assert dice_needed(state, bank("11")) == 0
    with pytest.raises(IllegalMove):
        dice_needed(state, Move("roll", faces("2")))
