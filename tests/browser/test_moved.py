"""A friend's page after the site's quick tunnel has died."""

import pytest
from playwright.sync_api import expect

from tenk_site.middleware import ARRIVED_COOKIE
from tests.live.client import Browser
from tests.servers import Server

pytestmark = pytest.mark.slow
MOVED = "the game may have moved: ask the host for the new link."
# With this, a browser stays at the loopback address, and never asks for the tunnel's.
ARRIVED = {ARRIVED_COOKIE: "1"}


def test_the_page_says_that_the_game_may_have_moved_even_after_a_reload(new_player, tmp_path):
    env = {"TENK_PUBLIC_URL": "http://stand-in.trycloudflare.com"}
    with Server(tmp_path, env=env) as server, Browser(server) as ada:
        ada.http.cookies = ARRIVED
        ada.host("Ada").does("start")
        bo = new_player(dict(ada.http.cookies))
        bo.page.goto(f"{server.url}/r/{ada.code}/")
        # A page does this itself at an https address.
        bo.page.evaluate("navigator.serviceWorker.register('/sw.js')")
        bo.page.wait_for_function("() => navigator.serviceWorker.controller")
        expect(bo.page.locator("#offline")).to_be_hidden()
        server.kill()
        bo.sees(MOVED)
        bo.page.reload()
        bo.sees("The table is out of reach")
        bo.sees(MOVED)
