"""A game's record, as the site hands it out."""

from games.rules.record import read_record, replay


def test_a_game_is_listed_and_its_record_replays(playing, script):
    ada, _bo = playing("Ada", "Bo", preset="tavern")
    script.will_roll("111234")
    ada.move("roll")
    path = ada.move("bank", "111")["game"]
    assert path in ada.client.get("/games/").text
    assert "1,000" in ada.client.get(path).text
    *_, last = replay(read_record(ada.client.get(path[:-1] + ".json").content))
    assert [player.score for player in last.players] == [1000, 0]
