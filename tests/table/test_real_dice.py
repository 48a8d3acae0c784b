import pytest

from tests.support import refused, room_of, seat, sees, stranger_to
from tests.visitor import Visitor


@pytest.fixture
def table(playing):
    return playing("Ada", "Bo", real_dice="on")


@pytest.mark.parametrize(
    "typed",
    [
        *("1250", "1,250", "1.250", " 1250 ", "1 250", "1\u202f250", "1’250", "١٢٥٠", "１２５０"),
        *("1000+250", "1,000 + 200 + 50", "１０００＋２５０", "1250+"),
    ],
)
def test_points_are_read_however_they_are_written(playing, typed):
    (ada,) = playing("Ada", real_dice="on")
    assert ada.move("enter", points=typed)["scores"] == [1250]


@pytest.mark.parametrize(
    ("typed", "status", "words"),
    [
        ("1,230", 409, "1,230 cannot be scored: points go in steps of 50"),
        ("100050", 409, "from 0 to 100,000"),
        ("500", 409, "You need 750 in one turn to get on the board."),
        ("", 400, "Type the points first."),
        ("12.50", 400, "“12.50” is not a number of points."),
        ("-50", 400, "not a number of points"),
        ("300+x", 400, "“300+x” is not a number of points."),
        ("+", 400, "Type the points first."),
        ("1e3", 400, "not a number of points"),
        pytest.param("1000" + " " * 100 + "0", 400, "not a number of points", id="long"),
    ],
)
def test_points_that_cannot_be_get_a_message(playing, typed, status, words):
    refused(*playing("Ada", real_dice="on"), "move", status, words, do="enter", points=typed)


def test_every_member_keeps_the_score_and_nobody_else(table):
    ada, bo = table
    assert bo.move("enter", points="0")["to_move"] == 1
    assert "Ada farkled" in sees(ada)
    watcher = Visitor(ada.code).join("Cy")
    assert watcher.move("enter", points="1000")["scores"] == [0, 1000]
    assert watcher.move("undo")["scores"] == [0, 0]
    for other in (stranger_to(ada), Visitor(ada.code)):
        refused(other, "move", 403, "Join the room first", do="enter", points="1000")
        refused(other, "move", 403, "Join the room first", do="undo")


def test_a_resting_game_is_closed_to_whoever_joins_until_its_players_go_on(playing, script):
    ada, _bo = playing("Ada", "Bo", real_dice="on")
    ada.move("enter", points="1000")
    script.advance(3601)
    late = Visitor(ada.code).join("Cy")
    for move in ({"do": "undo"}, {"do": "enter", "points": "1000"}):
        refused(late, "move", 403, "resting when you joined", **move)
    ada.move("enter", points="0")
    assert late.move("enter", points="500")["scores"] == [1500, 0]


def test_a_result_is_closed_to_whoever_joins_after_it(playing, script):
    (ada,) = playing("Ada", real_dice="on", preset="tavern")
    assert ada.move("enter", points="4000", sure="4000")["over"]
    script.advance(1)
    refused(Visitor(ada.code).join("Mal"), "move", 403, "over before you joined", do="undo")


def test_the_server_rolls_no_dice_here(table):
    refused(table[0], "move", 409, "played with real dice", do="roll")


def test_a_sleeping_phone_does_not_stop_a_skip(table, script):
    ada, _ = table
    ada.move("enter", points="1000")
    script.advance(600)
    assert ada.move("skip")["to_move"] == 0
    assert ada.move("undo")["to_move"] == 1


def test_entries_are_undone_one_by_one(table):
    ada, bo = table
    ada.move("enter", points="1000")
    ada.move("enter", points="2000")
    state = bo.move("undo")
    assert (state["scores"], state["to_move"]) == ([1000, 0], 1)
    assert "Bo banked" not in sees(ada)
    refused(bo, "move", 409, "already moved on", do="undo", version=state["version"] - 1)
    assert bo.move("undo")["scores"] == [0, 0]
    assert not room_of(ada).game.turns.exists()
    refused(ada, "move", 409, "There is no entry to undo.", do="undo")


def test_a_winning_entry_can_be_undone(table):
    ada, bo = table
    assert not ada.move("enter", points="10,000")["over"]
    assert ada.move("enter", points="10,500")["winner"] == 1
    assert not ada.move("undo")["over"]
    assert ada.move("enter", points="1,050")["winner"] == 0
    assert "Ada 1 win" in sees(bo)
    assert "Bo 0 wins" in sees(bo)


def test_a_reopened_game_shows_its_own_rules(playing):
    (ada,) = playing("Ada", real_dice="on", preset="tavern")
    ada.move("enter", points="4000")
    ada.does("rules", preset="short")
    ada.move("undo")
    assert "their way to 4,000" in sees(ada)


def test_an_ended_game_stays_ended(table):
    ada, _ = table
    ada.move("enter", points="1000")
    ada.does("end")
    refused(ada, "move", 409, "There is no entry to undo.", do="undo")


def test_bots_and_real_dice_do_not_mix(seated, table, script):
    script.advance(31)
    refused(table[0], "bot", 409, "Bots cannot roll real dice.", strength="easy")
    refused(table[0], "stand-in", 409, "Bots cannot roll real dice.", seat=seat("Bo"))
    (eve,) = seated("Eve")
    eve.does("bot", strength="easy")
    refused(eve, "options", 409, "Remove them first.", real_dice="on")


def test_there_is_no_timer_and_no_hint_at_a_real_table(seated):
    (ada,) = seated("Ada")
    ada.does("options", real_dice="on", timer="30", hints="True")
    ada.does("start")
    game = room_of(ada).game
    assert (game.real_dice, game.timer, game.hints) == (True, 0, False)


def test_a_turn_limit_is_not_dropped_without_a_word(seated):
    (ada,) = seated("Ada", real_dice="on", pace="unhurried", turn_limit=3)
    assert "this room’s time limit is not used" in sees(ada)
    ada.does("pace", pace="unhurried", turn_limit=0)
    assert "time limit is not used" not in sees(ada)
