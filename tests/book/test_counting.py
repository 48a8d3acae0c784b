"""Games that do not count, games that are deleted, and two names of one person."""

import pytest

from games.models import Game, Seat, SeatJoin
from tests.book.keeping import bring_in, keep_score, record_at, records_of, standings
from tests.support import (
    games_of,
    nothing_changes,
    play_out,
    refused,
    room_of,
    seat,
    sees,
    stranger_to,
    win,
)
from tests.visitor import Visitor


def test_a_game_that_does_not_count_is_marked_and_out_of_every_figure(seated, script):
    ada, bo = seated("Ada", "Bo", preset="tavern", real_dice="on")
    test = keep_score(script, ada, 0, 99_000)
    keep_score(script, ada, 4000)
    for other in (bo, stranger_to(ada), Visitor()):
        with nothing_changes():
            assert other.client.post(f"{test}count/", {"counts": "no"}).status_code == 403
    assert ada.client.post(f"{test}count/", {"counts": "perhaps"}).status_code == 400

    def figures():
        own = bo.client.get("/games/statistics/").context["figures"]
        return standings(bo)["Bo"], own.games, records_of(room_of(ada))["turn"].figure

    before = figures()
    assert before == ((2, 1, 99_000), 2, 99_000)
    ada.client.post(f"{test}count/", {"counts": "no"})
    assert figures() == ((1, 0, 0), 1, 4000)
    assert len(games_of(bo)) == 2 and record_at(bo, test)["counts"] is False
    for page in ("/games/", test, f"{ada.url}standings/games/"):
        assert sees(bo, page).count("Does not count") == 1
    ada.client.post(f"{test}count/", {"counts": "yes"})
    assert figures() == before


def test_a_game_played_alone_is_deleted_and_the_room_goes_on(playing, script):
    (ada,) = playing("Ada", preset="tavern")
    path = ada.state()["game"]
    assert ada.client.post(f"{path}delete/").status_code == 409
    win(script, ada)
    assert stranger_to(ada).client.post(f"{path}delete/").status_code == 403
    assert "That game is deleted." in ada.client.post(f"{path}delete/", follow=True).text
    assert (games_of(ada), ada.client.get(path).status_code) == ([], 404)
    ada.does("start")
    assert win(script, ada)["over"]


def test_a_game_against_a_bot_can_be_deleted_but_none_with_people(seated, script):
    (ada,) = seated("Ada", preset="tavern")
    ada.does("bot", strength="easy")
    script.first_seat_starts(2)
    ada.does("start")
    ada.client.post(f"{win(script, ada)['game']}delete/")
    assert not Game.objects.exists()
    cy, di = seated("Cy", "Di", preset="tavern")
    (eve,) = seated("Eve", preset="tavern")
    eve.does("add", names="Kid")
    for host, path in (
        (cy, play_out(script, cy, di)["game"]),
        (eve, play_out(script, eve)["game"]),
    ):
        with nothing_changes():
            assert host.client.post(f"{path}delete/").status_code == 403


@pytest.fixture
def two_names(ada):
    bring_in(ada, "Date,Ada,Gran,Grandma\n2025-01-05,100,200,\n2025-01-06,300,,400")
    return {"seat": seat("Grandma"), "into": seat("Gran")}


def test_two_typed_names_are_joined_at_once(ada, two_names):
    ada.does("book/join", **two_names)
    assert standings(ada) == {"Gran": (2, 2, 600), "Ada": (2, 0, 400)}


def test_two_who_played_each_other_are_not_one_person(ada, two_names):
    refused(ada, "book/join", 409, "have played each other", seat=seat("Ada"), into=seat("Gran"))
    refused(ada, "book/join", 409, "two different people", seat=seat("Ada"), into=seat("Ada"))
    assert Visitor(ada.code).join("Bo").post("book/join", **two_names).status_code == 403


@pytest.mark.parametrize("yes", [True, False])
def test_a_seat_that_has_a_person_is_joined_only_with_their_consent(ada, two_names, yes):
    nan = Visitor(ada.code).join("Nan")
    ada.does("book/join", seat=seat("Nan"), into=seat("Gran"))
    proposal = SeatJoin.objects.get().pk
    assert "Are you both Nan and Gran?" in sees(nan) and "Are you both" not in sees(ada)
    refused(ada, "book/consent", 403, "not your seat", proposal=proposal, yes="on")
    assert "Result only" not in sees(nan, "/games/")
    nan.does("book/consent", proposal=proposal, **{"yes": "on"} if yes else {})
    assert not SeatJoin.objects.exists()
    assert Seat.objects.filter(name="Nan").exists() != yes
    assert [one["name"] for one in nan.state()["seats"]] == ["Ada", "Gran" if yes else "Nan"]
    assert sees(nan, "/games/").count("Result only") == yes
