from games.rules.choices import legal_moves
from games.rules.moves import Move
from games.rules.reasons import Why
from tests.rules.table import (
    ADA,
    BO,
    FARKLE,
    PASS,
    after,
    bank,
    call,
    game,
    keep,
    refusal,
    roll,
    scores,
)

THOUSAND_LOST = roll("111236"), keep("111", roll="234")
FARKLED = after(game(500, 0, farkle_call=True), *THOUSAND_LOST)


def test_a_farkle_waits_for_a_call_or_a_pass():
    assert (FARKLED.to_move, FARKLED.turn_points) == (ADA, 0)
    assert legal_moves(FARKLED) == [Move("call"), PASS]
    assert refusal(FARKLED, roll("123")) is refusal(FARKLED, bank("2")) is Why.CALL_OR_PASS


def test_a_call_rolls_again_the_dice_that_were_not_set_aside():
    assert refusal(FARKLED, call("123456")) is Why.DICE_COUNT


def test_a_call_loses_all_the_turn_points():
    assert scores(after(FARKLED, call("523"), bank("5"))) == [550, 0]


def test_what_a_call_gave_up_is_counted_as_lost():
    assert after(FARKLED, call("234")).last.lost == 1000
    assert after(FARKLED, call("523"), keep("5", roll="23")).last.lost == 1050
    assert after(FARKLED, call("523"), bank("5")).last.lost == 1000


def test_a_call_loses_the_opening_roll():
    state = after(game(farkle_call=True), *THOUSAND_LOST, call("666"), keep("666", roll="222346"))
    assert refusal(state, bank("222")) is Why.OPENING_ROLL


def test_a_pass_ends_the_turn_as_a_farkle():
    state = after(FARKLED, PASS)
    assert (state.to_move, state.last.outcome, scores(state)) == (BO, "farkle", [500, 0])


def test_a_second_farkle_ends_the_turn_at_once():
    assert after(FARKLED, call("234")).to_move == BO
    assert after(FARKLED, call("523"), keep("5", roll="23")).to_move == BO


def test_each_turn_has_its_own_call():
    assert after(FARKLED, call("234"), FARKLE, PASS, FARKLE, call("122346")).to_move == ADA


def test_only_a_farkle_can_be_called_or_passed():
    state = after(game(farkle_call=True), roll("122346"))
    assert refusal(state, call("122346")) is refusal(state, PASS) is Why.NO_FARKLE


def test_in_classic_a_farkle_cannot_be_called():
    assert refusal(game(), FARKLE, call("122346")) is Why.NO_FARKLE
