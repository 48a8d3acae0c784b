"""A game's pages and files account for every point, and for how it ended."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.rules.moves import Move
from tests.history.games import enter, sheet_of, words
from tests.support import stored

CALLS = {"preset": "tavern", "farkle_call": True}
SEVEN_HUNDRED_LOST = Move("roll"), Move("roll", (1, 6, 6, 6)), Move("call")


@pytest.mark.parametrize(
    ("again", "last", "said"),
    [
        ("34", [], "Pat farkled and lost 700"),
        ("35", [Move("bank", (5,))], "Pat lost 700 to a farkle, then banked 50"),
    ],
)
def test_points_given_up_by_a_call_are_lost(played, library, monkeypatch, again, last, said):
    monkeypatch.setattr(library, "request", lambda rules: True)
    pat, game = played(CALLS, f"166623 23 {again}", *SEVEN_HUNDRED_LOST, *last, Move("end"))
    page = words(pat.get(game.get_absolute_url()))
    assert said in page and "farkle called −700" in page and "Costliest farkle" in page
    assert said in words(pat.get(game.room.get_absolute_url()))
    assert "gave up 700" in words(pat.get(f"{game.get_absolute_url()}moves/3/"))
    assert "Costliest farkle 700" in words(pat.get(f"/r/{game.room.code}/standings/"))
    assert sheet_of(pat, game)[0]["Lost"] == "700"


def test_a_piggyback_shows_the_points_that_it_carried(played):
    moves = Move("roll"), Move("bank", (1, 1, 1, 5)), Move("piggyback"), Move("bank", (1,))
    pat, game = played({"preset": "tavern", "piggyback": True}, "111523 13", *moves)
    path = game.get_absolute_url()
    assert "Bo banked 1,150 piggybacked on 1,050 kept 100" in words(pat.get(path))
    assert "Bo piggybacked on 1,050 and rolled 1-3." in words(pat.get(f"{path}moves/3/"))
    assert [row["Carried"] for row in sheet_of(pat, game)] == ["0", "1050"]


@pytest.mark.parametrize(
    ("rules", "moves", "said"),
    [
        ({}, [*enter(0, 550), Move("leave", player=1)], "Bo left the game."),
        ({"finish": "exact"}, enter(0, 550, 0, 500), "Bo went past the target and was out."),
        (
            {"finish": "exact_retry"},
            [*enter(0, 1050), Move("leave", player=1)],
            "Bo left the game.",
        ),
        ({"six_of_a_kind_wins": True}, [*enter(0, 550), Move("roll")], "Pat rolled six of a kind."),
        ({}, enter(1000, 1000), "Pat reached that score first."),
    ],
)
def test_a_win_that_the_scores_do_not_explain_is_explained_everywhere(
    played, library, monkeypatch, rules, moves, said
):
    monkeypatch.setattr(library, "request", lambda rules: True)
    pat, game = played({"opening": 0, "target": 1000} | rules, "222222", *moves)
    for path in ("/games/", game.get_absolute_url(), f"{game.get_absolute_url()}sheet/"):
        assert f"Pat won {said}" in words(pat.get(path)), path
    *earlier, last = (row["Result"] for row in sheet_of(pat, game))
    assert (last, any(earlier)) == (f"Pat won. {said}", False)


def test_games_stored_before_calls_and_names_were_kept_are_put_right(played):
    _pat, game = played(CALLS, "166623 23 34", *SEVEN_HUNDRED_LOST)
    right = stored()
    game.recent[-1][3] = game.snapshot["last"]["lost"] = 0
    game.save()
    game.turns.update(lost=0)
    game.players.update(name="")
    for operation in import_module("games.migrations.0007_correct_past_games").Migration.operations:
        operation.code(apps, SimpleNamespace(connection=connection))
    assert stored() == right
