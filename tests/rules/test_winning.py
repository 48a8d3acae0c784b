import pytest

from games.rules.choices import legal_moves
from games.rules.reasons import Why
from tests.rules.table import (
    ADA,
    BO,
    CY,
    END,
    FARKLE,
    JOIN,
    SKIP,
    after,
    bank,
    enter,
    game,
    keep,
    leave,
    refusal,
    roll,
    scores,
)

THOUSAND = roll("111236"), bank("111")


def test_reaching_the_target_gives_each_other_player_one_last_turn():
    state = after(game(50, 9000, 50), FARKLE, *THOUSAND)
    assert state.to_move == CY
    assert after(state, FARKLE).to_move == ADA
    assert after(state, FARKLE, FARKLE).winner == BO


def test_points_short_of_the_target_or_not_yet_banked_start_no_last_round():
    assert after(game(8950, 0), *THOUSAND).closer is None
    assert after(game(9000, 0), roll("111236"), keep("111", roll="234")).closer is None


def test_the_highest_score_wins_and_the_overtaken_get_no_reply():
    state = after(game(9000, 9050), *THOUSAND, *THOUSAND)
    assert (state.over, state.winner) == (True, BO)


def test_on_a_tie_whoever_reached_the_score_first_wins():
    state = after(game(9000, 9000), FARKLE, *THOUSAND, *THOUSAND)
    assert (scores(state), state.winner) == ([10_000, 10_000], BO)


def test_those_who_never_scored_count_as_there_from_the_start():
    state = game(0, 0, 0, opening=0, three_farkles_penalty=500)
    state = after(state, enter(50), SKIP, SKIP, *[FARKLE, SKIP, SKIP] * 2, FARKLE, JOIN)
    state = after(state, SKIP, enter(10_000), leave(CY), SKIP, SKIP, SKIP)
    assert (state.players[ADA].score, state.winner) == (0, BO)


def test_seat_order_settles_the_rest():
    assert after(game(9000, 0, 0), *THOUSAND, leave(ADA), FARKLE, FARKLE).winner == BO


def test_a_solo_game_ends_at_the_target():
    assert after(game(9000), *THOUSAND).winner == ADA


def test_the_shorter_game_has_a_lower_target():
    assert after(game(4000, 0, target=5000), *THOUSAND, FARKLE).winner == ADA


def test_first_to_target_wins_at_once():
    assert after(game(9500, 9950, finish="first_to_target"), *THOUSAND).winner == ADA


@pytest.mark.parametrize("move", [FARKLE, bank("1"), SKIP, JOIN, END, enter(50), leave(ADA)])
def test_no_move_follows_the_end(move):
    state = after(game(9000), *THOUSAND)
    assert refusal(state, move) is Why.GAME_OVER
    assert legal_moves(state) == []
