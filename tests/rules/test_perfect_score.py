import pytest

from games.rules.choices import legal_moves
from games.rules.reasons import Why
from tests.rules.table import ADA, BO, CY, FARKLE, after, bank, game, keep, refusal, roll, scores

either_finish = pytest.mark.parametrize("finish", ["exact", "exact_retry"])


@either_finish
def test_landing_on_the_target_wins_at_once(finish):
    assert after(game(9900, 9950, finish=finish), roll("122346"), bank("1")).winner == ADA


@either_finish
def test_a_keep_that_would_go_past_the_target_is_refused(finish):
    state = after(game(9700, 0, finish=finish), roll("112346"), keep("11", roll="1523"))
    assert refusal(state, bank("15")) is Why.PAST_TARGET
    assert refusal(state, keep("15", roll="11")) is Why.PAST_TARGET


@either_finish
def test_a_keep_that_lands_on_the_target_must_be_banked(finish):
    state = after(game(9900, 0, finish=finish), roll("122346"))
    assert refusal(state, keep("1", roll="12346")) is Why.MUST_BANK
    assert legal_moves(state) == [bank("1")]


def test_it_may_be_banked_whatever_the_opening():
    state = game(finish="exact", target=750)
    assert after(state, roll("666234"), keep("666", roll="152"), bank("15")).winner == ADA


def test_it_may_be_banked_whatever_the_minimum():
    state = game(9950, 0, finish="exact", minimum_bank=1000)
    assert after(state, roll("522346"), bank("5")).winner == ADA


def test_it_may_be_banked_though_it_makes_hot_dice():
    state = game(8500, 0, finish="exact", must_roll_hot_dice=True)
    assert after(state, roll("223344"), bank("223344")).winner == ADA


def test_a_roll_with_only_keeps_that_go_past_puts_the_player_out():
    state = after(game(9950, 0, 0, finish="exact"), roll("122346"))
    assert (state.last.outcome, state.remaining) == ("bust", [BO, CY])
    assert after(state, FARKLE, FARKLE).to_move == BO


def test_the_turn_points_count_toward_a_bust():
    state = after(game(9850, 0, finish="exact"), roll("122346"), keep("1", roll="12346"))
    assert (state.last.outcome, state.winner) == ("bust", BO)


def test_a_solo_bust_ends_the_game_with_no_winner():
    state = after(game(9950, finish="exact"), roll("122346"))
    assert (state.over, state.winner) == (True, None)


def test_a_farkle_is_no_bust():
    assert after(game(9950, 0, finish="exact"), FARKLE).remaining == [ADA, BO]


def test_with_retry_a_bust_only_loses_the_turn():
    state = after(game(9950, 0, finish="exact_retry"), roll("122346"), FARKLE)
    assert (scores(state), state.to_move) == ([9950, 0], ADA)


def test_a_bust_cannot_be_called():
    state = after(game(9950, 0, finish="exact_retry", farkle_call=True), roll("122346"))
    assert state.to_move == BO
