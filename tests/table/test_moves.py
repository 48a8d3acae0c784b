"""Every kind of move, posted as a browser without JavaScript posts it."""

import pytest

from tests.support import (
    FARKLE,
    bank,
    farkle,
    refused,
    room_of,
    rules_form,
    sees,
    start,
)


@pytest.fixture
def under(seated, script):
    """Ada to roll against Bo, both on the board, under Classic with some settings changed."""

    def play(**settings):
        ada, bo = seated("Ada", "Bo")
        ada.does("rules", **rules_form(**{"opening": 0} | settings))
        start(script, ada)
        return ada, bo

    return play


def test_a_turn_adds_up_its_keeps_and_passes_on(under, script):
    ada, bo = under()
    script.will_roll("152346", "4445")
    assert ada.move("roll")["dice"] == [1, 5, 2, 3, 4, 6]
    assert ada.move("roll", "51")["turn_points"] == 150
    state = ada.move("bank", "4445")
    assert (state["scores"], state["to_move"], state["dice"]) == ([600, 0], 1, [])
    assert "Ada banked 600" in sees(bo)


def test_a_farkle_loses_the_turn(under, script):
    ada, bo = under()
    script.will_roll("111234", "234")
    ada.move("roll")
    state = ada.move("roll", "111")
    assert (state["scores"], state["to_move"]) == ([0, 0], 1)
    assert "Ada farkled and lost 1,000" in sees(bo)


def test_the_opening_must_be_made_before_a_bank(playing, script):
    ada, _ = playing("Ada", "Bo")
    script.will_roll("555234")
    ada.move("roll")
    words = "You need 750 in one roll to get on the board."
    refused(ada, "move", 409, words, do="bank", keep=[5, 5, 5])


def test_a_bank_can_have_a_minimum(under, script):
    ada, _ = under(minimum_bank=350)
    script.will_roll("123346")
    ada.move("roll")
    refused(ada, "move", 409, "You need at least 350 to bank.", do="bank", keep=[1])


def test_hot_dice_may_have_to_be_rolled(under, script):
    ada, bo = under(must_roll_hot_dice=True)
    script.will_roll("224466", "123346")
    ada.move("roll")
    refused(ada, "move", 409, "Hot dice must be rolled", do="bank", keep=list("224466"))
    assert len(ada.move("roll", "224466")["dice"]) == 6
    assert "Hot dice!" in sees(bo)


def test_a_farkle_can_be_called_once(under, script):
    ada, _ = under(farkle_call=True)
    script.will_roll("111234", "234", "523", "23")
    ada.move("roll")
    state = ada.move("roll", "111")
    assert (state["to_move"], state["turn_points"], state["dice"]) == (0, 0, [])
    assert "Call it Roll 3 dice from 0" in sees(ada)
    refused(ada, "move", 409, "Call it and roll again, or pass", do="roll")
    assert ada.move("call")["dice"] == [5, 2, 3]
    assert ada.move("roll", "5")["to_move"] == 1


def test_a_farkle_that_could_be_called_can_be_passed(under, script):
    ada, _ = under(farkle_call=True)
    farkle(script, ada)
    assert ada.move("pass")["to_move"] == 1


def test_the_next_player_can_piggyback(under, script):
    ada, bo = under(piggyback=True)
    bank(script, ada)
    assert "Piggyback, 3 dice 2 in 7 to lose 1,000" in sees(bo)
    script.will_roll("523")
    assert bo.move("piggyback")["turn_points"] == 1000
    assert bo.move("bank", "5")["scores"] == [1000, 1050]


def test_three_farkles_in_a_row_can_cost_points(playing, script):
    (ada,) = playing("Ada")
    ada.does("end")
    ada.does("rules", **rules_form(three_farkles_penalty=300))
    ada.does("start")
    bank(script, ada)
    assert [farkle(script, ada)["scores"] for _ in range(3)] == [[1000], [1000], [700]]
    assert "Ada farkled a third time, and paid 300" in sees(ada)


def test_a_perfect_score_must_be_hit_and_then_banked(under, script):
    ada, _ = under(finish="exact", target=1000)
    script.will_roll("111523")
    ada.move("roll")
    refused(ada, "move", 409, "past 1,000", do="bank", keep=list("1115"))
    refused(ada, "move", 409, "Bank it to win!", do="roll", keep=list("111"))
    assert ada.move("bank", "111")["winner"] == 0


@pytest.mark.parametrize(("finish", "winner"), [("exact", 1), ("exact_retry", None)])
def test_going_past_a_perfect_score_ends_the_game_or_the_turn(under, script, finish, winner):
    ada, bo = under(finish=finish, target=500)
    script.will_roll("666234")
    assert ada.move("roll")["winner"] == winner
    assert "Ada went past the target" in sees(bo)


def test_six_of_a_kind_can_win_at_once(under, script):
    ada, bo = under(six_of_a_kind_wins=True)
    script.will_roll("222222")
    assert ada.move("roll")["winner"] == 0
    assert "Ada ended the game with one roll: six 2s." in sees(bo)
    assert "Six of a kind Wins" in sees(bo)
    assert " dim" not in bo.page().text


def test_the_last_round_can_overtake_the_leader(under, script):
    ada, bo = under(target=1000)
    assert not bank(script, ada)["over"]
    assert "Last round! You need 1,050 more to lead" in sees(bo)
    assert bank(script, bo, "111523", "1115")["winner"] == 1
    assert [player.won for player in room_of(ada).game.lineup] == [False, True]
    refused(ada, "move", 409, "The game is over.", do="roll")


def test_one_device_plays_its_seats_in_turn_with_a_remote_player(seated, script):
    ada, bo = seated("Ada", "Bo")
    ada.join("Al")
    start(script, ada, 3)
    assert ada.state()["you"] == [0, 2]
    script.will_roll(FARKLE, FARKLE)
    ada.move("roll")
    refused(ada, "move", 403, "It is Bo’s turn", do="roll")
    bo.move("roll")
    assert bank(script, ada)["scores"] == [0, 0, 1000]
    assert sorted(one.player.index for one in room_of(ada).game.entries.all()) == [0, 1]
