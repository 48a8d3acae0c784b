import pytest

from games.rules.reasons import Why
from tests.rules.table import ADA, BO, after, enter, game, refusal, roll, scores


def test_entered_points_are_a_whole_turn():
    state = after(game(800, 0), enter(450))
    assert (scores(state), state.to_move) == ([1250, 0], BO)


def test_zero_is_a_farkle_which_cannot_be_called():
    state = after(game(farkle_call=True, minimum_bank=300), enter(0))
    assert (state.last.outcome, state.to_move) == ("farkle", BO)


@pytest.mark.parametrize("points", [-50, 775, 100_050])
def test_points_are_a_multiple_of_50_up_to_100000(points):
    assert refusal(game(), enter(points)) is Why.ENTERED_POINTS
    assert scores(after(game(), enter(100_000))) == [100_000, 0]


def test_the_opening_is_counted_over_the_turn():
    assert refusal(game(), enter(700)) is Why.OPENING_TURN
    assert refusal(game(opening_in="turn"), enter(700)) is Why.OPENING_TURN
    assert after(game(), enter(750)).players[ADA].on_board


def test_the_minimum_bank_holds():
    assert refusal(game(800, 0, minimum_bank=300), enter(250)) is Why.MINIMUM_BANK


def test_past_an_exact_target_they_are_a_bust():
    state = after(game(9900, 0, finish="exact"), enter(150))
    assert (scores(state), state.winner) == ([9900, 0], BO)


def test_on_an_exact_target_they_win_whatever_the_minimum():
    assert after(game(9900, 0, finish="exact", minimum_bank=300), enter(100)).winner == ADA


def test_points_are_entered_only_at_the_start_of_a_turn():
    assert refusal(game(), roll("111236"), enter(1000)) is Why.TURN_BEGUN
