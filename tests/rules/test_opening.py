import pytest

from games.rules.reasons import IllegalMove, Why
from tests.rules.table import FARKLE, after, bank, game, keep, refusal, roll, scores


def test_one_keep_must_be_worth_the_opening_by_itself():
    moves = roll("666234"), keep("666", roll="222"), bank("222")
    assert refusal(game(), *moves) is Why.OPENING_ROLL


def test_a_keep_of_exactly_the_opening_is_enough():
    assert scores(after(game(), roll("666152"), bank("66615"))) == [750, 0]
    assert scores(after(game(), roll("666152"), keep("66615", roll="5"), bank("5"))) == [800, 0]


def test_it_is_the_keep_that_counts_and_not_the_roll():
    assert refusal(game(), roll("111236"), bank("11")) is Why.OPENING_ROLL


def test_the_whole_turn_is_banked_whenever_the_opening_keep_came():
    early = roll("111236"), keep("111", roll="523"), bank("5")
    late = roll("522346"), keep("5", roll="11123"), bank("111")
    assert scores(after(game(), *early)) == scores(after(game(), *late)) == [1050, 0]


def test_a_farkle_before_the_bank_leaves_the_player_off_the_board():
    state = after(game(), roll("111236"), keep("111", roll="234"), FARKLE)
    assert refusal(state, roll("122346"), bank("1")) is Why.OPENING_ROLL


def test_once_on_the_board_any_points_may_be_banked():
    state = after(game(), roll("111236"), bank("111"), FARKLE, roll("522346"), bank("5"))
    assert scores(state) == [1050, 0]


def test_an_opening_in_one_turn_counts_the_turn_points():
    state = after(game(opening_in="turn"), roll("666234"), keep("666", roll="152"))
    assert refusal(state, bank("1")) is Why.OPENING_TURN
    assert scores(after(state, bank("15"))) == [750, 0]


def test_with_no_opening_everyone_starts_on_the_board():
    assert scores(after(game(opening=0), roll("522346"), bank("5"))) == [50, 0]


def test_the_refusal_says_what_is_needed():
    with pytest.raises(IllegalMove, match=r"^You need 1,000 in one roll to get on the board\.$"):
        after(game(opening=1000), roll("122346"), bank("1"))
