"""Whatever was entered on the score pad can be put right."""

import pytest

from tests.support import Page, refused, room_of, rules_form, seat, sees, start
from tests.table.random_games import check_against_replay
from tests.visitor import Visitor


@pytest.fixture
def table(playing):
    return playing("Ada", "Bo", "Cy", real_dice="on")


def undo(visitor):
    state = visitor.move("undo")
    check_against_replay(room_of(visitor).game)
    return state["scores"], state["to_move"]


def test_undo_reaches_back_past_a_newcomer(table):
    ada, *_ = table
    ada.move("enter", points="8000")
    Visitor(ada.code).join("Di")
    ada.does("seat", seat=seat("Di"))
    assert undo(ada) == ([0, 0, 0, 0], 0)
    assert ada.move("enter", points="800")["players"] == ["Ada", "Bo", "Cy", "Di"]


@pytest.mark.parametrize(("leaver", "to_move"), [(0, 1), (1, 0), (2, 0)])
def test_and_past_a_leave(table, leaver, to_move):
    table[0].move("enter", points="8000")
    table[leaver].does("leave", seat=seat(table[leaver].state()["players"][leaver]))
    scorer = table[leaver - 1]
    assert undo(scorer) == ([0, 0, 0], to_move)
    assert leaver not in room_of(scorer).game.state.remaining
    assert "Nothing to undo" in sees(scorer)


def test_a_winning_entry_is_undone_after_someone_has_gone_home(playing):
    ada, bo, _ = playing("Ada", "Bo", "Cy", real_dice="on", preset="tavern")
    ada.move("enter", points="4000")
    bo.does("leave", seat=seat("Bo"))
    assert undo(ada) == ([0, 0, 0], 0)
    assert ada.move("enter", points="400")["to_move"] == 2


def test_a_bust_is_undone_and_its_player_not_waited_for(seated, script):
    ada, bo, _ = seated("Ada", "Bo", "Cy", real_dice="on")
    ada.does("rules", **rules_form(finish="exact"))
    start(script, ada, 3)
    ada.move("enter", points="0")
    ada.move("enter", points="10050")
    bo.does("leave", seat=seat("Bo"))
    assert undo(ada) == ([0, 0, 0], 2)


def test_undo_is_not_offered_after_end(table):
    ada, *_ = table
    ada.move("enter", points="1000")
    ada.does("end")
    assert "Undo" not in sees(ada)


def test_an_entry_is_for_the_turn_that_it_was_begun_in(table):
    ada, bo, _ = table
    begun = bo.state()["version"]
    ada.move("enter", points="850")
    said = "your entry was not used. Its last turn is now 850 for Ada."
    reply = refused(bo, "move", 409, said, do="enter", points="850", version=begun)
    assert Page(reply).value("points") == ""


def test_an_improbable_entry_is_asked_about_once(table):
    ada, *_ = table
    reply = refused(
        ada, "move", 409, "8,000 is a very big turn", do="enter", points="8,000", sure=""
    )
    assert Page(reply).value("sure") == "8000"
    assert ("input", "8,000") in [(tag, attrs.get("value")) for tag, attrs in Page(reply).elements]
    refused(ada, "move", 409, "9,000 is a very big turn", do="enter", points="9000", sure="8000")
    assert ada.move("enter", points="8,000", sure="8000")["scores"] == [8000, 0, 0]
    assert ada.move("enter", points="3000", sure="")["scores"] == [8000, 3000, 0]


def test_what_is_improbable_follows_the_rules(seated):
    (ada,) = seated("Ada", real_dice="on")
    ada.does("rules", **rules_form(three_pairs=5000))
    ada.does("start")
    assert ada.move("enter", points="5000", sure="")["scores"] == [5000]


def test_the_pad_says_that_the_opening_counts_over_the_turn(table):
    page = sees(table[0])
    assert "750 in one turn" in page
    assert "in one roll" not in page


@pytest.mark.parametrize("how", ["resign", "leave"])
def test_undo_reopens_a_game_that_was_given_up_by_someone_still_there(playing, how):
    ada, bo = playing("Ada", "Bo", real_dice="on")
    ada.move("enter", points="800")
    bo.does(how, seat=seat("Bo"))
    bo.join("Bo")
    assert undo(ada) == ([800, 0], 1)
