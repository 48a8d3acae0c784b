"""A game keeps the names that it was played under, and counts each seat once."""

import pytest

from games.history import services as reviews
from tests.support import bank, farkle, seat, sees, win


def everything_about(game, reader):
    pages = [game + end for end in ("", "sheet/", "moves/0/", "moves/1/", "moves/2/")]
    files = [f"{game[:-1]}.json", f"{game[:-1]}.csv", "/games/all.json", "/games/all.csv"]
    paths = [*pages, *files, "/games/"]
    reader.client.get(game)
    reviews.work_through_queue()
    return {path: reader.client.get(path).getvalue().decode() for path in paths}


@pytest.mark.parametrize("where", ["room", "me"])
def test_a_rename_leaves_a_finished_game_as_it_was(playing, script, library, where):
    ada, bo = playing("Adelheid", "Bo", preset="tavern")
    game = win(script, ada)["game"]
    if where == "room":
        ada.does("rename", seat=seat("Adelheid"), name="Quentin")
    else:
        ada.me("name", {"name": "Quentin"})
    for path, text in everything_about(game, bo).items():
        assert "Adelheid" in text and "Quentin" not in text, path
    assert bo.state()["players"] == ["Adelheid", "Bo"]
    assert "Adelheid wins!" in sees(bo) and "Quentin" in sees(bo)
    assert game in bo.client.get("/games/?opponent=adel").text
    ada.does("start")
    assert sorted(bo.state()["players"]) == ["Bo", "Quentin"]


def test_a_rename_during_play_applies_to_that_game(playing, script, library):
    ada, bo = playing("Adelheid", "Bo", preset="tavern")
    ada.does("rename", seat=seat("Adelheid"), name="Quentin")
    for path, text in everything_about(win(script, ada)["game"], bo).items():
        assert "Quentin" in text and "Adelheid" not in text, path


def test_deleting_takes_every_name_that_a_seat_has_played_under(playing, script):
    ada, bo = playing("Ada", "Bartholomew", preset="tavern")
    win(script, ada)
    bo.does("rename", seat=seat("Bartholomew"), name="Bo")
    bo.me("delete")
    assert ada.state()["players"] == ["Ada", "Former player"]


def test_someone_who_left_and_was_dealt_in_again_played_one_game(playing, script, library):
    ada, bo, cy = playing("Ada", "Bo", "Cy", preset="tavern")
    farkle(script, ada)
    bank(script, bo)
    bo.does("leave", seat=seat("Bo"))
    bo.join("Bo")
    ada.does("seat", seat=seat("Bo"))
    farkle(script, cy)
    win(script, bo)

    def figures(visitor):
        return visitor.client.get("/games/statistics/").context["figures"]

    def rivals(visitor):
        return sorted((str(r.seat), r.games, r.mine, r.theirs) for r in figures(visitor).rivals)

    assert rivals(ada) == [("Bo", 1, 0, 1), ("Cy", 1, 0, 0)]
    assert rivals(bo) == [("Ada", 1, 1, 0), ("Cy", 1, 1, 0)]
    assert (figures(bo).games, figures(bo).tally.total) == (1, 9000)
    first = ada.client.get(f"{ada.url}standings/").context["standings"][0]
    assert (str(first.seat), first.wins) == ("Bo", 1)
    assert bo.client.get("/games/").context["opponents"] == ["Ada", "Cy"]
    assert not bo.client.get("/games/?opponent=Bo").context["rows"]


def test_a_score_pads_page_counts_the_opening_over_the_turn(playing):
    (ada,) = playing("Ada", real_dice="on")
    text = sees(ada, ada.state()["game"])
    assert "in one turn" in text and "in one roll" not in text
