import pytest

from tests.book.keeping import bring_in, correct, whole_room
from tests.support import refused, room_of, sees
from tests.visitor import Visitor


@pytest.fixture
def pad(seated):
    ada, *others = seated("Ada", "Bo", "Cy", preset="tavern", real_dice="on")
    ada.does("match", wins=2)
    return ada, *others


def won_by(host, name):
    host.does("start")
    while (state := host.state())["players"][state["to_move"]] != name:
        host.move("enter", points=0)
    return host.move("enter", points=4000, sure=4000)


def test_the_table_and_the_tv_follow_a_match_and_the_book_keeps_it(pad):
    ada, bo, _cy = pad
    starters = []
    for name, line in [
        ("Bo", "Match point for Bo Bo 1 Ada 0 Cy 0"),
        ("Ada", "First to 2 wins Ada 1 Bo 1 Cy 0"),
        ("Cy", "The next game decides the match"),
    ]:
        starters.append(won_by(ada, name)["players"][0])
        assert line in sees(bo) and line in sees(Visitor(), f"{ada.url}tv/")
    assert "Ada goes first." in sees(bo) and "Play the next game" in sees(ada)
    ada.does("start")
    assert "The decider" in sees(bo) and starters == ["Ada", "Bo", "Cy"]
    won_by(ada, "Bo")
    assert "Bo wins the match! Bo 2 Ada 1 Cy 1" in sees(bo)
    ada.does("start")
    assert "First to 2 wins Ada 0 Bo 0 Cy 0" in sees(bo)
    assert sees(bo, f"{ada.url}standings/").count("Bo won the match") == 1
    assert "won the match" not in sees(bo, f"{ada.url}standings/?period=2029")


def test_a_game_with_no_winner_or_that_does_not_count_adds_nothing(pad):
    ada, bo, _cy = pad
    first = won_by(ada, "Bo")["game"]
    ada.does("start")
    ada.does("end")
    last = won_by(ada, "Bo")
    assert "Bo wins the match!" in sees(bo)
    ada.client.post(f"{first}count/", {"counts": "no"})
    assert "Match point for Bo" in sees(bo)
    correct(ada, last["game"], 1, 4000, sure="on")
    assert "Match point for Cy" in sees(bo)


def test_a_match_is_lengthened_or_given_up_by_the_host_between_games(pad):
    ada, bo, _cy = pad
    won_by(ada, "Ada")
    for wins in ("1", "8", "", "two"):
        refused(ada, "match", 400, "2 to 7 wins", wins=wins)
    refused(bo, "match", 403, "Only the host", wins=3)
    ada.does("match", wins=3)
    assert "First to 3 wins Ada 1" in sees(bo)
    ada.does("match", wins=0)
    ada.does("start")
    assert "First to 3" not in sees(bo) and room_of(ada).game.match is None
    refused(ada, "match", 409, "between games", wins=2)


def test_a_room_that_moves_takes_its_matches_along(pad, seated):
    ada, *_others = pad
    for _game in range(2):
        won_by(ada, "Cy")
    (new,) = seated("Ada")
    bring_in(new, whole_room(ada))
    assert "Cy won the match" in sees(new, f"{new.url}standings/")
