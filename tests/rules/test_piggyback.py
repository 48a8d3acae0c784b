import pytest

from games.rules.choices import legal_moves
from games.rules.moves import Move
from games.rules.reasons import Why
from games.rules.state import Offer
from tests.rules.table import (
    BO,
    FARKLE,
    JOIN,
    SKIP,
    after,
    bank,
    call,
    enter,
    game,
    leave,
    piggyback,
    refusal,
    roll,
    scores,
)

THOUSAND = roll("111236"), bank("111")
OFFERED = after(game(0, 500, 500, piggyback=True), *THOUSAND)


def test_the_next_player_may_start_with_the_banked_points_and_the_banker_keeps_them():
    assert legal_moves(OFFERED) == [Move("roll"), Move("piggyback")]
    assert scores(after(OFFERED, piggyback("523"), bank("5"))) == [1000, 1550, 500]


def test_the_dice_that_were_left_are_rolled():
    assert refusal(OFFERED, piggyback("123456")) is Why.DICE_COUNT


def test_after_hot_dice_that_is_six():
    state = after(game(0, 500, piggyback=True), roll("123456"), bank("123456"))
    assert state.offer == Offer(points=3000, dice=6)


def test_a_piggyback_can_be_piggybacked_on():
    assert after(OFFERED, piggyback("523"), bank("5")).offer == Offer(points=1050, dice=2)


def test_a_farkle_loses_the_points_taken_over():
    assert scores(after(OFFERED, piggyback("234"))) == [1000, 500, 500]


def test_so_does_a_call():
    state = after(game(0, 500, piggyback=True, farkle_call=True), *THOUSAND, piggyback("234"))
    assert scores(after(state, call("523"), bank("5"))) == [1000, 550]


def test_the_next_player_may_start_afresh():
    assert scores(after(OFFERED, roll("522346"), bank("5"))) == [1000, 550, 500]


@pytest.mark.parametrize("move", [roll("522346"), FARKLE, SKIP, leave(BO), enter(500)])
def test_the_offer_stands_only_right_after_the_bank(move):
    assert refusal(OFFERED, move, piggyback("523")) is Why.NO_PIGGYBACK


def test_the_next_player_must_be_on_the_board():
    assert after(game(piggyback=True), *THOUSAND).offer is None


def test_a_bank_in_a_solo_game_offers_nothing():
    assert after(game(0, piggyback=True), *THOUSAND, JOIN).offer is None


@pytest.mark.parametrize(("score", "offered"), [(8950, True), (9000, False), (9050, False)])
def test_nor_does_one_that_would_reach_or_pass_an_exact_target(score, offered):
    assert bool(after(game(0, score, piggyback=True, finish="exact"), *THOUSAND).offer) is offered


def test_the_last_round_has_piggybacks_too():
    state = after(game(9000, 9000, piggyback=True), *THOUSAND, piggyback("523"), bank("5"))
    assert (state.winner, state.offer) == (BO, None)


def test_classic_has_no_piggyback():
    assert refusal(game(0, 500), *THOUSAND, piggyback("523")) is Why.NO_PIGGYBACK
