"""Other families' settings that act within a turn."""

from games.rules.choices import choices
from games.rules.reasons import Why
from games.rules.state import Offer
from tests.rules.table import (
    ADA,
    FARKLE,
    after,
    bank,
    enter,
    faces,
    game,
    keep,
    own,
    refusal,
    roll,
    scores,
)


def kept(state):
    return {choice.keep for choice in choices(state)}


def test_with_five_dice_five_of_a_kind_wins_and_five_follow_hot_dice():
    assert after(game(dice=5, six_of_a_kind_wins=True), roll("44444")).winner == ADA
    state = after(game(50, 50, dice=5, piggyback=True), roll("11155"), bank("11155"))
    assert state.offer == Offer(1100, 5)


def test_only_a_roll_of_all_the_dice_as_1s_wins():
    assert after(game(all_ones_win=True), roll("111111")).winner == ADA
    assert not after(game(all_ones_win=True), roll("222222")).over
    assert not after(game(all_ones_win=True), roll("122346"), keep("1", roll="11111")).over


def test_a_roll_with_nothing_is_a_keep_like_any_other():
    state = after(game(nothing_scores=750), FARKLE)
    (choice,) = choices(state)
    assert (choice.points, choice.hot_dice, choice.cannot_bank) == (750, True, None)
    assert after(game(9500, 0, nothing_scores=750, finish="exact"), FARKLE).last.outcome == "bust"


def test_dice_that_do_not_score_are_worth_nothing_beside_one_that_does():
    assert kept(after(game(dice=5, nothing_scores=500), roll("12236"))) == {(1,)}


def test_keep_all_leaves_only_keeps_that_are_part_of_no_other():
    state = after(game(keep_all=True), roll("111122"))
    assert kept(state) == {faces("111122")}
    assert refusal(state, bank("1111")) is Why.KEEP_ALL
    state = after(game(keep_all=True, combinations=own(**{"2346": 300})), roll("222346"))
    assert kept(state) == {faces("222"), faces("2346")}


def test_keep_all_busts_where_a_smaller_keep_would_have_won():
    state = after(game(9900, 0, keep_all=True, finish="exact_retry"), roll("152236"))
    assert state.last.outcome == "bust"


def test_points_that_end_in_50_are_banked_only_to_land_on_an_exact_target():
    state = game(9650, 0, round_bank=True, finish="exact")
    assert refusal(state, roll("523346"), bank("5")) is Why.ROUND_BANK
    assert refusal(state, enter(450)) is Why.ROUND_BANK
    assert after(state, enter(400)).last.outcome == "bust"
    assert after(state, enter(350)).winner == ADA
    assert after(state, roll("333526"), bank("3335")).winner == ADA
    assert refusal(game(9650, 0, round_bank=True), enter(350)) is Why.ROUND_BANK
    assert scores(after(state, enter(300))) == [9950, 0]
