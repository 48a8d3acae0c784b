"""The host's call for the last round."""

import pytest

from tests.support import bank, farkle, refused, room_of, sees, start, wait


def test_the_round_is_played_out_and_has_a_winner(playing, script):
    ada, bo, cy = playing("Ada", "Bo", "Cy")
    bank(script, ada)
    script.will_roll("111523")
    bo.move("roll")
    assert "For bedtime" in sees(ada) and "For bedtime" not in sees(bo)
    assert ada.move("close")["dice"] == [1, 1, 1, 5, 2, 3]
    assert "Ada called the last round." in sees(cy) and "For bedtime" not in sees(ada)
    refused(ada, "move", 409, "This is the last round already.", do="close")
    bo.move("bank", "1115")
    assert farkle(script, cy)["winner"] == 1


def test_it_is_for_whoever_may_end_the_game(playing, script):
    ada, bo = playing("Ada", "Bo")
    refused(bo, "move", 403, "Only the host", do="close")
    wait(script, 200, bo)
    bo.move("close")
    assert room_of(ada).game.state.last_round == "close"


def test_it_needs_a_game(seated):
    (ada,) = seated("Ada")
    refused(ada, "move", 409, "has not started", do="close")


@pytest.mark.parametrize("entries", [0, 2])
def test_on_the_pad_undo_takes_it_back_as_a_step_of_its_own(seated, script, entries):
    ada, bo = seated("Ada", "Bo", real_dice="on")
    start(script, ada)
    for _ in range(entries):
        ada.move("enter", points=800)
    before = room_of(ada).game.state
    ada.move("close")
    bo.move("undo")
    assert room_of(ada).game.state == before
    assert "Bo took back the call for the last round." in sees(ada)
