"""A real server's pages, where the worker's own process does the long part."""

import psutil
import pytest

from tests.live.client import next_move, until

SLOW_PAGES = (
    "{game} {game}sheet/ {game}moves/1/ {file}.json {file}.csv /games/all.json /games/all.csv "
    "/games/statistics/ {room}standings/ /practice/ /rules/thumb/"
)


@pytest.fixture
def ada(lobby, script):
    """She has finished a game in which she banked 1,000."""
    (ada,) = lobby("Ada")
    script.will_roll("111234")
    ada.does("start").does("move", **next_move(ada.state()))
    return ada.does("move", **next_move(ada.state())).does("end")


def test_every_slow_page_is_served(ada):
    game = ada.state()["game"]
    for path in SLOW_PAGES.format(game=game, file=game[:-1], room=f"/r/{ada.code}/").split():
        assert ada.get(path).status_code == 200, path
    assert "Ada,Banked,1000" in ada.get("/games/all.csv").text


def test_the_worker_writes_in_the_readers_language(ada):
    sheet = ada.state()["game"] + "sheet/"
    assert "+1,000" in ada.get(sheet).text
    ada.http.headers["Accept-Language"] = "de"
    assert "+1.000" in ada.get(sheet).text


def test_the_workers_refusal_reaches_the_browser(ada):
    reply = ada.get(ada.state()["game"].replace("games", "practice") + "99/")
    assert (reply.status_code, "no such move" in reply.text) == (404, True)


def test_a_worker_that_was_killed_is_replaced(ada, server):
    until(lambda: not ada.get(ada.state()["game"] + "review.json").json()["pending"])
    assert "1,000" in ada.get("/games/statistics/").text
    (worker,) = psutil.Process(server.process.pid).children()  # The reviewer's has ended.
    worker.kill()
    until(lambda: "1,000" in ada.get("/games/statistics/").text)
    assert not worker.is_running()
