"""A process that starts gives running timers their time afresh only if the whole site was down."""

import pytest

from tests.live.client import until
from tests.live.database import game_of, is_resting
from tests.live.fixtures import *  # noqa: F403
from tests.servers import Server, free_port, manage

pytestmark = pytest.mark.slow


def test_one_more_process_leaves_running_timers_alone(table, servers, script):
    ada = table("Ada", "Bo", timer=120).browsers[0]
    until(lambda: not is_resting(ada))
    due = game_of(ada, "due")
    third = Server(servers[0].data_dir)
    third.env = servers[0].env
    with third:
        ada.server = third
        ada.socket().expect("presence")  # Its pacer has made a round.
        assert game_of(ada, "due") == due
    ada.server = servers[0]
    ada.post("end")


def test_the_time_in_which_every_process_was_down_is_given_back(table, servers, script):
    game = table("Ada", "Bo", timer=15)
    ada = game.browsers[0]
    until(lambda: not is_resting(ada))
    with script.clock_stopped():
        for server in servers:
            server.kill()
        script.advance(20)
        for server in servers:
            server.start()
        game.reconnect()
        assert game.sockets[1].expect("presence")["presence"]["timer"]["left"] == 15
    ada.post("end")


def test_a_process_with_another_secret_key_is_refused(lobby, servers, tmp_path):
    lobby("Ada")
    env = {name: servers[0].env[name] for name in ("DATABASE_URL", "REDIS_URL")}
    done = manage("serve", "--port", free_port(), data_dir=tmp_path, env=env)
    assert done.returncode == 1
    assert "another secret key" in done.stderr
