"""A move that should not be played changes nothing, and says why."""

import pytest

from games.table.forms import read_sent_move
from games.web.refusals import Malformed
from tests.support import bank, nothing_changes, refused, stranger_to
from tests.visitor import Visitor


def test_a_double_click_is_played_once(playing, script):
    ada, _ = playing("Ada", "Bo")
    script.will_roll("123346", "12334")
    version = ada.move("roll")["version"]
    ada.does("move", do="roll", keep=[1], version=version)
    refused(ada, "move", 409, "already moved on", do="roll", keep=[1], version=version)


@pytest.mark.parametrize("off_by", [-1, 1])
def test_a_move_at_any_other_version_is_stale(playing, off_by):
    ada, _ = playing("Ada", "Bo")
    refused(ada, "move", 409, "moved on", do="roll", version=ada.state()["version"] + off_by)


def test_a_tab_left_open_in_the_last_game_cannot_move_in_this_one(playing):
    (ada,) = playing("Ada")
    version = ada.state()["version"]
    ada.does("end")
    ada.does("start")
    refused(ada, "move", 409, "already moved on", do="roll", version=version)


def test_a_move_out_of_turn_is_refused(playing):
    _, bo = playing("Ada", "Bo")
    refused(bo, "move", 403, "It is Ada’s turn, not yours.", do="roll")


def test_a_stranger_cannot_move(playing):
    ada, _ = playing("Ada", "Bo")
    for stranger in (stranger_to(ada), Visitor(ada.code)):
        for do in ("roll", "bank", "call", "pass", "piggyback", "skip"):
            refused(stranger, "move", 403, "You are not playing in this game.", do=do)


def test_nobody_can_make_a_bots_move(seated, script):
    (ada,) = seated("Ada")
    ada.does("bot", strength="easy")
    script.will_roll("16")
    ada.does("start")
    refused(ada, "move", 403, "It is Pip’s turn", do="roll")
    refused(Visitor(ada.code), "move", 403, "not playing", do="roll")


def test_there_is_no_move_before_the_start(seated):
    (ada,) = seated("Ada")
    for do in ("roll", "undo"):
        refused(ada, "move", 409, "The game has not started yet.", do=do)


def test_the_server_checks_every_move(playing, script):
    (ada,) = playing("Ada")
    script.will_roll("123346")
    ada.move("roll")
    for fields, status, words in [
        ({"do": "roll", "keep": [1], "dice": [1] * 5}, 400, "The server rolls the dice."),
        ({"do": "bank", "keep": [1], "points": 9000}, 400, "The server counts the points."),
        ({"do": "enter", "points": 9000}, 403, "only for games with real dice"),
        ({"do": "undo"}, 403, "only for games with real dice"),
        ({"do": "end"}, 400, "A move needs a “do”"),
        ({"do": "leave", "player": 1}, 400, "A move needs a “do”"),
        ({"do": "roll", "version": ""}, 400, "which “version”"),
        ({"do": "roll", "version": 2**63}, 400, "which “version”"),
        ({"do": "roll", "keep": [7]}, 400, "faces from 1 to 6"),
        ({"do": "roll", "keep": [1] * 7}, 400, "up to six faces"),
        ({"do": "roll"}, 409, "Pick at least one scoring die first."),
        ({"do": "roll", "keep": [5]}, 409, "only keep dice that you have just rolled"),
        ({"do": "roll", "keep": ["\x1c5"]}, 409, "only keep dice that you have just rolled"),
        ({"do": "roll", "keep": [1, 2]}, 409, "Every die you keep must score."),
        ({"do": "call"}, 409, "There is no farkle"),
        ({"do": "pass"}, 409, "There is no farkle"),
        ({"do": "piggyback"}, 409, "no points to piggyback on"),
    ]:
        refused(ada, "move", status, words, **fields)


@pytest.mark.parametrize(
    "fields",
    [{"do": ["roll"]}, {"version": True}, {"version": 1.0}, {"keep": "1"}, {"keep": [[1]]}],
)
def test_a_sent_move_of_the_wrong_shape_is_malformed(fields):
    with pytest.raises(Malformed):
        read_sent_move({"do": "roll", "version": 1} | fields)


def test_a_script_is_given_the_reason_and_the_table_as_it_is(playing, script):
    ada, bo = playing("Ada", "Bo")
    version = bank(script, ada)["version"]
    with nothing_changes():
        reply = bo.client.post(
            f"{bo.url}move/", {"do": "roll", "version": 1}, headers={"Accept": "application/json"}
        )
    assert (reply.status_code, reply.json()["version"]) == (409, version)
    assert "already moved on" in reply.json()["error"]
    assert "banked 1,000" in reply.json()["html"]
