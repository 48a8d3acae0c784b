"""Bumps, and the bank that a third farkle cancels."""

from dataclasses import replace

from games.rules import Ruleset
from games.rules.state import Bump, Player, new_game
from tests.rules.table import ADA, BO, CLOSE, CY, SKIP, after, enter, game, leave, scores


def entered(state, *points):
    return after(state, *map(enter, points))


def table(*starts, **settings):
    return new_game(Ruleset(opening=0, **settings), len(starts), starts)


def test_a_bump_is_passed_on_by_whoever_it_drops_onto_another():
    state = entered(table(0, 0, 0, bump="last_bank"), 500, 200, 100, 300, 300, 700)
    assert state.last.bumps == (Bump(ADA, CY, 800, 500), Bump(BO, ADA, 500, 200))


def test_those_bumped_together_do_not_bump_each_other():
    state = table(0, 0, 0, bump="last_bank")
    level = Player(800, on_board=True, banks=(500, 300))
    state = entered(replace(state, players=(state.mover, level, level)), 800)
    assert scores(state) == [800, 500, 500]


def test_nobody_is_bumped_at_0_or_once_out():
    state = entered(table(0, 0, 0, bump="last_bank"), 500, 500)
    assert (scores(state), len(state.last.bumps)) == ([0, 500, 0], 1)
    state = after(table(0, 0, 0, bump="to_zero"), enter(500), leave(ADA), enter(500))
    assert scores(state) == [500, 500, 0]


def test_only_a_bump_to_zero_takes_a_head_start():
    assert scores(entered(table(500, 0, bump="last_bank"), 0, 500)) == [500, 500]
    state = entered(new_game(Ruleset(bump="to_zero"), 2, [800, 0]), 0, 800)
    assert (scores(state), state.players[ADA].on_board) == ([0, 800], True)


def test_a_bump_never_goes_below_0():
    state = table(0, 0, bump="last_bank", three_farkles_penalty=500)
    assert scores(entered(state, 800, 50, 0, 50, 0, 50, 0, 150)) == [0, 300]


def test_a_bump_comes_before_the_finish_is_judged():
    state = entered(table(9000, 9000, bump="last_bank"), 1000, 1000)
    assert (scores(state), state.winner) == ([9000, 10_000], BO)


def test_only_a_bank_bumps():
    state = table(0, 0, bump="last_bank", third_farkle_cancels=True)
    state = after(entered(state, 500, 200, 300, 300), *[enter(0), SKIP] * 3)
    assert scores(state) == [500, 500]
    assert after(state, CLOSE, SKIP, SKIP).winner == BO, "Ada has been there only since the cancel"


def test_each_third_farkle_cancels_the_latest_bank_that_stands():
    state, seen = entered(game(0, third_farkle_cancels=True), 800, 300), []
    for _ in range(3):
        state = entered(state, 0, 0, 0)
        seen.append((state.last.points, state.last.score, state.last.cancelled))
    assert seen == [(-300, 800, True), (-800, 0, True), (0, 0, False)]
    assert state.mover.on_board
