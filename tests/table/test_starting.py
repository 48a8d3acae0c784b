from games.models import Game
from tests.support import nothing_changes, refused, room_of, seat, sees, start, win


def test_the_roll_off_is_shown_and_its_winner_starts(seated, script):
    ada, bo, _ = seated("Ada", "Bo", "Cy")
    script.will_roll("255", "36")
    ada.does("start")
    assert (bo.state()["players"], bo.state()["to_move"]) == (["Cy", "Ada", "Bo"], 0)
    assert room_of(ada).game.roll_off == [[[1, 2], [2, 5], [0, 5]], [[2, 3], [0, 6]]]
    assert "The highest die goes first" in sees(bo)
    assert "Cy starts" in sees(bo)


def test_a_random_start_has_no_roll_off(seated, monkeypatch):
    ada, bo = seated("Ada", "Bo")
    ada.does("seating", starter="random")
    assert "The first player is chosen at random" in sees(bo)
    monkeypatch.setattr("secrets.randbelow", lambda players: players - 1)
    ada.does("start")
    assert "Bo starts" in sees(bo)
    assert "The highest die" not in sees(bo)


def test_one_person_can_play_alone(playing, script):
    (ada,) = playing("Ada", preset="tavern")
    assert win(script, ada)["winner"] == 0


def test_bots_do_not_play_with_nobody_seated(seated):
    (ada,) = seated("Ada")
    ada.does("bot", strength="easy")
    ada.does("sit-out", seat=seat("Ada"), out="on")
    refused(ada, "start", 409, "Take a seat")


def test_play_again_asked_for_twice_makes_one_game(playing, script):
    ada, bo = playing("Ada", "Bo", preset="tavern")
    ended = win(script, ada)
    assert "Play again" in sees(ada)
    ada.does("start")
    with nothing_changes():
        ada.does("start")
    state = bo.state()
    assert (state["scores"], state["over"]) == ([0, 0], False)
    assert state["version"] == ended["version"] + 1
    assert len({game.seed for game in Game.objects.all()}) == 2


def test_the_room_keeps_a_tally_of_wins(seated, script):
    ada, bo = seated("Ada", "Bo", preset="tavern")
    for _ in range(2):
        start(script, ada)
        win(script, ada)
    assert "Ada 2 wins" in sees(bo)
    assert "Bo 0 wins" in sees(bo)
