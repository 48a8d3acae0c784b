"""Bots and timers on a real server, whose clock is set back."""

import pytest

from tests.live.client import until
from tests.live.database import checked_moves, is_resting
from tests.live.fixtures import *  # noqa: F403
from tests.live.fixtures import GUARDED
from tests.servers import Server

pytestmark = pytest.mark.slow
HOUR = 3600


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("clocks"), **GUARDED) as server:
        yield [server]


def moved_by(browser):
    return [move["by"] for move in checked_moves(browser)]


def test_a_bot_plays_on(lobby, script):
    (ada,) = lobby("Ada")
    script.will_roll("16")
    ada.does("bot", strength="steady").socket()
    with script.clock_stopped():
        ada.does("start")
        assert moved_by(ada) == []
        script.advance(-HOUR)
    until(lambda: "bot" in moved_by(ada))
    ada.post("end")


@pytest.mark.parametrize("while_stopped", [False, True])
def test_a_timer_runs_on(table, script, servers, while_stopped):
    game = table("Ada", "Bo", timer=15)
    ada = game.browsers[0]
    until(lambda: not is_resting(ada))
    if while_stopped:
        servers[0].kill()
    script.advance(-HOUR)
    if while_stopped:
        servers[0].start()
        game.reconnect()
    set_back = script.offset
    script.passes_until(lambda: moved_by(ada)[:1] == ["timer"])
    assert script.offset - set_back < HOUR / 4
    ada.post("end")
