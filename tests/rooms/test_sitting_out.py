"""Staying out of a game, being let back after a ban, and coming back in mid-game."""

from tests.support import bank, farkle, refused, room_of, seat, sees, start, wait, win


def test_a_friend_who_went_home_is_marked_and_sat_out_with_their_tally(playing, script):
    ada, bo, cy = playing("Ada", "Bo", "Cy", preset="tavern")
    farkle(script, ada)
    win(script, bo)
    wait(script, 31, ada, cy)
    assert "Bo 1 win away" in sees(cy)
    assert "Bo is away, and would be dealt in. Play without Bo" in sees(ada)
    ada.does("sit-out", seat=seat("Bo"), out="on")
    start(script, ada)
    assert ada.state()["players"] == ["Ada", "Cy"]
    assert "Bo is watching" not in sees(ada)
    assert "Bo is sitting out." not in sees(bo) and "Play the next game" in sees(bo)
    bo.does("sit-out", seat=seat("Bo"))
    win(script, ada)
    assert "Bo 1 win" in sees(bo)
    start(script, ada, 3)
    assert bo.state()["you"] == [1]


def test_a_player_sits_out_only_themselves(seated, script):
    _, bo, _ = seated("Ada", "Bo", "Cy")
    wait(script, 600, bo)
    refused(bo, "sit-out", 403, "Only the host", seat=seat("Cy"), out="on")
    bo.does("sit-out", seat=seat("Bo"), out="on")
    assert bo.state()["players"] == ["Ada", "Cy"]


def test_no_game_starts_with_everyone_sitting_out(seated):
    (ada,) = seated("Ada")
    ada.does("sit-out", seat=seat("Ada"), out="on")
    refused(ada, "start", 409, "Take a seat")


def test_a_game_that_only_a_devices_second_seat_played_is_in_its_history(seated, script):
    ada, bo = seated("Ada", "Bo", preset="tavern")
    bo.join("Bea").does("sit-out", seat=seat("Bo"), out="on")
    start(script, ada)
    assert win(script, ada)["game"] in bo.client.get("/games/").text


def test_a_ban_can_be_lifted(playing, script):
    ada, bo = playing("Ada", "Bo", preset="tavern")
    farkle(script, ada)
    win(script, bo)
    ada.does("remove", seat=seat("Bo"))
    assert "Removed Bo Let them join again" in sees(ada)
    refused(bo, "let-back", 403, "Only the host", seat=seat("Bo"))
    ada.does("let-back", seat=seat("Bo"))
    assert "Bo 1 win" in sees(bo.join("Bo"))
    assert "Let them join again" not in sees(ada)


def test_someone_who_left_and_came_back_can_be_dealt_in_again(playing, script):
    ada, bo, cy = playing("Ada", "Bo", "Cy")
    bank(script, ada)
    bank(script, bo)
    bo.does("leave", seat=seat("Bo"))
    assert "You are watching" in sees(bo.join("Bo"))
    ada.does("seat", seat=seat("Bo"))
    farkle(script, cy)
    assert bank(script, bo)["scores"] == [1000, 1000, 0, 1000]
    assert sorted(one.player.index for one in room_of(ada).game.entries.all()) == [0, 2, 3]
    bo.does("resign", seat=seat("Bo"))
    assert room_of(ada).game.state.remaining == [0, 2]
    assert "Bo left, and was dealt in again from 0." in sees(ada, ada.state()["game"])
