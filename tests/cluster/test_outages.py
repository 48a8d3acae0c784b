"""Redis or PostgreSQL goes away or freezes in the middle of a game, and comes back."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from games.web.limits import Limit
from games.web.refusals import Unavailable
from tests.live.client import next_move, until
from tests.live.database import NOT_SAVED, checked_moves, is_resting
from tests.live.fixtures import *  # noqa: F403

pytestmark = pytest.mark.slow

either_way = pytest.mark.parametrize("outage", ["down", "frozen"])


def health(browser):
    reply = browser.get("/healthz")
    return reply.status_code, reply.text.strip()


@either_way
def test_play_goes_on_without_redis_and_is_live_again_once_it_is_back(
    table, redis, new_browser, script, outage
):
    game = table("Ada", "Bo")
    ada, bo = game.browsers
    leaver = new_browser(ada.code).socket()
    with getattr(redis, outage)():
        assert health(ada) == health(bo) == (503, "The channel layer does not answer.")
        assert game.move()
        assert game.move()
        leaver.close()
        newcomer = new_browser(ada.code).does("join", name="Cy")
        game.sockets.append(newcomer.socket())
        game.browsers += (newcomer,)
        assert game.move()
        assert newcomer.poll()["version"] == ada.state()["version"]
        script.starts_window(Limit.CHAT)
        said = [bo.post("say", text="Hm").status_code for _ in range(Limit.CHAT.most + 1)]
        assert said[-2:] == [302, 429]  # No limit asks Redis, so none can wait for it.
    until(lambda: health(ada) == health(bo) == (200, "ok"))

    def chat_is_heard():
        """Chat is never made good, so it shows that the old sockets are subscribed again."""
        ada.post("say", text="Hello?")
        return all(one.is_open() and "Hello?" in str(one.all_with("line")) for one in game.sockets)

    script.passes_until(chat_is_heard)
    game.resume()
    assert len(checked_moves(ada)) == 4


@either_way
def test_players_are_told_while_postgresql_is_away_and_then_play_on(
    table, postgres, script, outage
):
    game = table("Ada", "Bo", timer=120)
    ada, bo = game.browsers
    before, socket = ada.state(), game.sockets[0]
    with ThreadPoolExecutor() as threads, getattr(postgres, outage)():
        socket.send(**next_move(before))
        checked = threads.submit(health, bo)
        page = threads.submit(ada.get, f"/r/{ada.code}/")
        form = threads.submit(ada.post, "move", **next_move(before))
        refusal = threads.submit(bo.refusal)
        assert game.sockets[1].is_open()
        assert NOT_SAVED in socket.expect("error")["error"]
        assert checked.result() == (503, "The database does not answer.")
        assert (page.result().status_code, Unavailable.sentence in page.result().text) == (
            503,
            True,
        )
        assert (form.result().status_code, NOT_SAVED in form.result().text) == (503, True)
        assert refusal.result()[0] == 503
        script.advance(40)  # Everyone's lease runs out.
    until(lambda: health(ada) == health(bo) == (200, "ok"))
    until(lambda: not is_resting(ada))
    game.resume()
    assert [move["by"] for move in checked_moves(ada)] == ["person"]


def test_the_worker_goes_on_at_once_after_postgresql_restarts(lobby, postgres):
    (ada,) = lobby("Ada")
    assert ada.get("/games/statistics/").status_code == 200
    postgres.restart()
    until(lambda: health(ada) == (200, "ok"))
    assert ada.get("/games/statistics/").status_code == 200
