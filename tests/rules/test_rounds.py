"""Equal turns, a number of rounds, and Close."""

import pytest

from games.rules.reasons import Why
from tests.rules.table import (
    ADA,
    BO,
    CLOSE,
    CY,
    JOIN,
    SKIP,
    after,
    bank,
    enter,
    game,
    leave,
    refusal,
    roll,
    scores,
)


def test_under_equal_turns_only_the_later_seats_play_on():
    state = after(game(0, 9000, 9500, finish="equal_turns"), SKIP, enter(1000))
    assert (state.last_round, state.to_move) == ("target", CY)
    assert after(state, enter(500)).winner == BO
    assert after(state, enter(550)).winner == CY


def test_under_equal_turns_the_last_seat_wins_at_once():
    assert after(game(9950, 9000, finish="equal_turns"), SKIP, enter(1000)).winner == BO


def test_a_game_of_rounds_takes_no_notice_of_the_target():
    state = after(game(finish="rounds", rounds=3), enter(12_000), SKIP)
    assert (state.round, state.last_round) == (2, None)
    state = after(state, SKIP, SKIP)
    assert (state.round, state.last_round) == (3, "count")
    state = after(state, SKIP, enter(12_000))
    assert (state.round, state.winner) == (3, ADA)


def test_a_newcomer_plays_in_the_round_in_progress():
    state = after(game(finish="rounds"), SKIP, JOIN, SKIP)
    assert (state.round, state.to_move) == (1, CY)


def test_a_round_ends_though_its_first_and_last_seats_are_empty():
    state = after(game(0, 0, 0, 0, finish="rounds", rounds=2), leave(3), leave(ADA), SKIP, SKIP)
    assert (state.round, state.to_move) == (2, BO)
    assert after(state, SKIP, SKIP).winner == BO


def test_alone_each_turn_is_a_round():
    assert after(game(0, finish="rounds", rounds=2), SKIP, SKIP).winner == ADA


def test_close_lets_the_turn_and_the_round_go_on():
    state = after(game(500, 500, 0), SKIP, roll("111236"), CLOSE)
    assert (state.last_round, state.to_move) == ("close", BO)
    state = after(state, bank("111"), SKIP)
    assert (scores(state), state.winner) == ([500, 1500, 0], BO)


@pytest.mark.parametrize("finish", ["last_round", "equal_turns", "rounds"])
def test_after_close_the_target_starts_no_last_round(finish):
    state = after(game(0, 9000, finish=finish), CLOSE, SKIP, enter(1000))
    assert (state.winner, state.last_round) == (BO, "close")


@pytest.mark.parametrize("finish", ["first_to_target", "exact", "exact_retry"])
def test_after_close_what_wins_at_once_still_wins(finish):
    assert after(game(9000, 0, finish=finish), CLOSE, enter(1000)).winner == ADA


@pytest.mark.parametrize(
    "state",
    [
        after(game(), enter(10_000)),
        after(game(finish="equal_turns"), enter(10_000)),
        game(finish="rounds", rounds=1),
        after(game(), CLOSE),
    ],
)
def test_a_last_round_of_any_kind_takes_no_newcomer_and_no_close(state):
    assert refusal(state, JOIN) is Why.LAST_ROUND
    assert refusal(state, CLOSE) is Why.ALREADY_LAST
