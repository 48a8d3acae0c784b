import pytest

from tests.rules.table import FARKLE, PASS, SKIP, after, bank, call, enter, game, roll, scores

FIFTY = roll("522346"), bank("5")


def solo(score=2000, **settings):
    return game(score, three_farkles_penalty=500, **settings)


def test_the_third_farkle_in_a_row_costs_the_penalty():
    assert scores(after(solo(), FARKLE, FARKLE)) == [2000]
    state = after(solo(), FARKLE, FARKLE, FARKLE)
    assert (scores(state), state.last.points) == ([1500], -500)


def test_each_player_has_a_count_of_their_own():
    assert scores(after(game(900, 900, three_farkles_penalty=500), *[FARKLE] * 5)) == [400, 900]


def test_a_score_never_falls_below_zero_and_the_player_stays_on_the_board():
    assert scores(after(solo(300), *[FARKLE] * 3, *FIFTY)) == [50]


@pytest.mark.parametrize(("farkles", "left"), [(5, 1500), (6, 1000)])
def test_the_count_restarts_after_the_penalty(farkles, left):
    assert scores(after(solo(), *[FARKLE] * farkles)) == [left]


def test_the_count_restarts_at_a_bank():
    assert scores(after(solo(), FARKLE, FARKLE, *FIFTY, FARKLE, FARKLE)) == [2050]


@pytest.mark.parametrize("turn", [SKIP, roll("122346")], ids=["skip", "bust"])
def test_a_skip_or_a_bust_leaves_the_count_as_it_is(turn):
    state = after(solo(9950, finish="exact_retry"), FARKLE, FARKLE, turn)
    assert scores(state) == [9950]
    assert scores(after(state, FARKLE)) == [9450]


def test_a_called_farkle_does_not_count_but_a_pass_and_a_second_farkle_do():
    state = after(solo(farkle_call=True), FARKLE, PASS, FARKLE, call("223346"), FARKLE)
    assert scores(after(state, call("522346"), bank("5"))) == [2050]
    assert scores(after(state, PASS)) == [1500]


def test_an_entered_zero_counts():
    assert scores(after(solo(), enter(0), FARKLE, enter(0))) == [1500]


def test_classic_has_no_penalty():
    assert scores(after(game(2000), *[FARKLE] * 3)) == [2000]
