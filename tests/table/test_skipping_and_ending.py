from tests.support import bank, farkle, refused, room_of, seat, sees, wait
from tests.visitor import Visitor

LEASE = 30


def test_the_host_can_skip_a_turn_and_its_points_are_lost(playing, script):
    ada, bo = playing("Ada", "Bo")
    farkle(script, ada)
    script.will_roll("111234", "523")
    bo.move("roll")
    bo.move("roll", "111")
    state = ada.move("skip")
    assert (state["scores"], state["to_move"]) == ([0, 0], 0)
    assert "Bo was skipped" in sees(bo)
    assert room_of(ada).game.turns.latest("number").by == "host"


def test_any_player_can_skip_someone_away_for_a_minute(playing, script):
    ada, _, cy = playing("Ada", "Bo", "Cy")
    farkle(script, ada)
    wait(script, LEASE + 59, ada, cy)
    refused(cy, "move", 403, "unless they have been away for a minute", do="skip")
    wait(script, 1, ada, cy)
    assert cy.move("skip")["to_move"] == 2


def test_an_absent_host_gets_the_same_minute(playing, script):
    _, bo, cy = playing("Ada", "Bo", "Cy")
    wait(script, LEASE + 59, bo, cy)
    refused(bo, "move", 403, "unless they have been away for a minute", do="skip")
    wait(script, 1, bo, cy)
    assert bo.move("skip")["to_move"] == 1


def test_a_newcomer_whose_page_has_not_loaded_is_not_long_away(seated, script):
    ada, bo = seated("Ada", "Bo")
    Visitor(ada.code).does("join", name="Cy")
    script.will_roll("116")
    ada.does("start")
    refused(bo, "move", 403, "unless they have been away for a minute", do="skip")


def test_nobody_can_skip_their_way_to_playing_on_alone(playing, script):
    ada, bo = playing("Ada", "Bo")
    script.advance(600)
    refused(bo, "move", 409, "playing on alone", do="skip")
    farkle(script, ada)
    script.advance(600)
    refused(ada, "move", 409, "playing on alone", do="skip")


def test_nor_by_skipping_the_bot_that_stands_in(playing, script):
    ada, _ = playing("Ada", "Bo")
    farkle(script, ada)
    script.advance(600)
    ada.does("stand-in", seat=seat("Bo"))
    refused(ada, "move", 409, "playing on alone", do="skip")


def test_a_player_who_resigned_cannot_skip(playing, script):
    ada, _, cy, di = playing("Ada", "Bo", "Cy", "Di")
    farkle(script, ada)
    di.does("resign", seat=seat("Di"))
    wait(script, 600, ada, cy)
    refused(di, "move", 403, "You are not playing", do="skip")


def test_the_host_ends_a_game_with_no_winner(playing, script):
    ada, bo = playing("Ada", "Bo")
    bank(script, ada)
    ada.does("end")
    assert (bo.state()["over"], bo.state()["winner"]) == (True, None)
    assert "The game ended with no winner" in sees(bo)
    refused(ada, "end", 409, "The game is over.")


def test_the_last_one_in_the_room_can_end_the_game_after_a_minute(playing, script):
    _, bo = playing("Ada", "Bo")
    script.advance(LEASE + 59)
    refused(bo, "end", 403, "unless everyone else has been away for a minute")
    script.advance(1)
    bo.does("end")
    assert (bo.state()["over"], bo.state()["winner"]) == (True, None)


def test_a_game_can_rest_for_weeks_and_go_on(playing, script):
    ada, _ = playing("Ada", "Bo")
    script.will_roll("111234")
    before = ada.move("roll")
    script.advance(40 * 24 * 3600)
    assert ada.state() == before
    assert ada.move("bank", "111")["scores"] == [1000, 0]
