import pytest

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

MID_TURN = after(game(0, 0, 0), roll("111236"), keep("111", roll="523"))
LAST_ROUND = after(game(9000, 800, 900), enter(1000))


def test_a_skip_ends_the_turn_with_nothing():
    state = after(MID_TURN, SKIP)
    assert (scores(state), state.to_move, state.turn_points) == ([0, 0, 0], BO, 0)


def test_a_skip_uses_up_a_last_turn():
    assert after(LAST_ROUND, SKIP, SKIP).winner == ADA


def test_when_the_mover_leaves_the_next_player_starts_afresh():
    state = after(MID_TURN, leave(ADA))
    assert (state.to_move, state.turn_points, state.turn.dice) == (BO, 0, ())


def test_when_another_leaves_the_turn_is_untouched_and_their_seat_is_passed_over():
    state = after(MID_TURN, leave(BO), bank("5"))
    assert (scores(state), state.to_move) == ([1050, 0, 0], CY)


@pytest.mark.parametrize("player", [BO, 3, -1])
def test_only_a_player_who_is_still_in_can_leave(player):
    assert refusal(MID_TURN, leave(BO), leave(player)) is Why.NOT_PLAYING


def test_the_one_player_left_of_several_wins():
    state = after(MID_TURN, leave(BO), leave(CY))
    assert (state.winner, scores(state), state.turn_points) == (ADA, [0, 0, 0], 0)


def test_when_none_is_left_there_is_no_winner():
    state = after(game(5000), leave(ADA))
    assert (state.over, state.winner) == (True, None)


def test_a_last_round_goes_on_without_its_leader_and_is_won_below_the_target():
    state = after(LAST_ROUND, leave(ADA), FARKLE)
    assert state.to_move == CY
    assert after(state, FARKLE).winner == CY


def test_the_last_round_ends_when_its_last_mover_leaves():
    assert after(LAST_ROUND, FARKLE, leave(CY)).winner == ADA


@pytest.mark.parametrize("state", [MID_TURN, LAST_ROUND])
def test_end_stops_the_game_with_no_winner(state):
    ended = after(state, END)
    assert (ended.over, ended.winner, ended.turn_points) == (True, None, 0)
    assert scores(ended) == scores(state)


def test_a_newcomer_sits_last_with_no_points_and_off_the_board():
    state = after(game(800, 900), JOIN, FARKLE, FARKLE)
    assert (scores(state), state.to_move) == ([800, 900, 0], CY)
    assert refusal(state, roll("122346"), bank("1")) is Why.OPENING_ROLL


def test_with_no_opening_a_newcomer_is_on_the_board():
    assert after(game(opening=0), JOIN).players[CY].on_board


def test_nobody_joins_in_the_last_round():
    assert refusal(LAST_ROUND, JOIN) is Why.LAST_ROUND


def test_nobody_joins_once_twelve_seats_have_been_used_leavers_included():
    assert refusal(game(), *[JOIN] * 10, leave(BO), JOIN) is Why.TABLE_FULL
