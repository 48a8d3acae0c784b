"""A game in the engines that are not Chromium's, from the invite link to the review."""

import pytest

from tests.engines.drivers import firefox, webkit
from tests.live.client import Browser, until
from tests.scripted import Script
from tests.servers import Server

DICE_SHOWING = "document.querySelectorAll('.tray input').length"


def lands(page, dice):
    """These drivers tap where a die is at that instant, even in flight."""
    until(lambda: page.run(f"return {DICE_SHOWING}") == dice)
    until(lambda: page.run("return document.getAnimations().length") == 0)


@pytest.mark.slow
@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_guest_joins_chats_wins_and_reads_the_review(engine, tmp_path):
    server = Server(tmp_path / "data", settings="tests.scripted_settings")
    with engine(tmp_path) as bo, server, Browser(server) as ada:
        ada.host("Ada")
        bo.go(f"{server.url}/r/{ada.code}/")
        bo.type("#join [name=name]", "Bo")
        bo.click("#join-form button")
        bo.type("#say-text", "Good luck")
        until(lambda: bo.run("return document.readyState") == "complete")
        bo.run("document.body.dataset.samePage = 'yes'")
        heard = ada.socket()
        bo.click("#say button")
        assert "Good luck" in heard.expect("line")["line"]

        bo.click("[data-panel=people]")
        bo.sees("dialog[open]", "Ada")
        bo.click("dialog[open] [data-close]")

        Script(server.data_dir).will_roll("61", "223346", "111234", "111", "111155")
        ada.does("start").does("move", do="roll", version=ada.state()["version"])
        bo.sees(".whose", "Your turn")
        bo.click("#do-roll")
        lands(bo, 6)
        for place in 1, 2, 3:
            bo.click(f".tray:enabled label:nth-child({place})")
        assert heard.expect("picked")  # Only a socket carries picks.
        bo.sees("#do-roll", "2 in 7 to lose 1,000")
        bo.click("#do-roll")
        for left, move in (3, "#do-roll"), (6, "#do-bank"):
            lands(bo, left)
            bo.click("#best")
            bo.click(move)
        bo.sees(".next", "Review this game")
        assert ada.state()["winner"] == 1
        assert bo.run("return document.body.dataset.samePage")

        bo.click(".next > a")
        bo.sees("main", "4,100")
        bo.click(".outcome .primary")
        bo.sees(".summary", "chose well")
    assert "Traceback" not in server.log
