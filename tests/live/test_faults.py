"""A process is killed, or cannot write. The cluster's tests run these again on PostgreSQL."""

import os
import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psutil
import pytest

from tests.live.client import next_move
from tests.live.database import NOT_SAVED, checked_moves, locked
from tests.live.fixtures import on_two_processes_too

pytestmark = pytest.mark.slow

KILLS = int(os.environ.get("TENK_KILLS", "3"))


@contextmanager
def disk_full(server):
    """The system refuses the server's every write to a file."""
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("only Linux can limit the files of another process")
    process = psutil.Process(server.process.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


def assert_moves_are_not_saved(game, fault):
    """Over four sockets and a form at once."""
    before, browser, _socket = game.turn()
    sockets, move = [browser.socket() for _ in range(4)], next_move(before)
    moves = checked_moves(browser)
    with fault:
        for socket in sockets:
            socket.send(**move)
        reply = browser.post("move", **move)
        assert (reply.status_code, NOT_SAVED in reply.text) == (503, True)
        for socket in sockets:
            assert NOT_SAVED in socket.expect("error", "html").get("error", "")
    assert browser.state() == before
    assert checked_moves(browser) == moves
    game.resume()


def test_a_full_disk_says_so_and_changes_nothing(table, server):
    game = table("Ada", "Bo")
    game.move()
    assert_moves_are_not_saved(game, disk_full(server))


def test_a_game_can_be_looked_at_while_the_disk_is_full(table, server, script):
    ada = table("Ada").browsers[0]
    script.advance(24 * 3600)  # when her visit and her device are both due for a write
    with disk_full(server):
        assert ada.get(f"/r/{ada.code}/").status_code == 200


@on_two_processes_too
def test_a_locked_database_says_so_and_changes_nothing(table, servers):
    game = table("Ada", "Bo")
    logged = len(servers[0].log)
    assert_moves_are_not_saved(game, locked(servers[0]))
    # The sockets share a thread, and did not each hold it for a timeout of their own.
    assert "failed while this work waited" in servers[0].log[logged:]


@on_two_processes_too
def test_a_first_join_sent_many_times_at_once_makes_one_guest(lobby, new_browser):
    (ada,) = lobby("Ada")
    bo, *tabs = (new_browser(ada.code) for _ in range(5))
    bo.get(f"/r/{ada.code}/")
    for tab in tabs:
        tab.http.cookies = dict(bo.http.cookies)
    with ThreadPoolExecutor(len(tabs)) as threads:
        list(threads.map(lambda tab: tab.does("join", name="Bo"), tabs))
    assert (bo.state()["players"], bo.state()["you"]) == (["Ada", "Bo"], [1])


@on_two_processes_too
def test_kill_9_loses_no_move_that_was_seen_and_doubles_none(table, script):
    rng, outcomes, game = random.Random(10_000), Counter(), None
    while outcomes.total() < KILLS:
        if not game:
            game, sent = table("Ada", "Bo"), []
            first = game.browsers[0].state()["version"]
        state, browser, socket = game.turn()
        if state["over"]:
            game = None
            continue
        sent.append(move := next_move(state))
        started = time.monotonic()
        socket.send(**move)
        if len(sent) == 1 or rng.random() < 0.6:
            socket.table(move["version"] + 1)
            took = time.monotonic() - started
            continue

        time.sleep(rng.uniform(0, 1.2 * took))  # before, during or after the move's transaction
        browser.server.kill()
        socket.close_code()
        for each in game.sockets:
            each.is_open()
            each.close()
        seen = max((t for each in game.sockets for t in each.all_with("html")), key=_version)
        browser.server.start()
        script.advance(60)  # The dead process's sockets no longer count against anyone.
        game.reconnect()
        now = game.sockets[0].heard[0]
        assert now == seen or now["version"] == seen["version"] + 1 == move["version"] + 1
        saved = now["version"] > move["version"]
        outcomes["seen" if saved and now == seen else "saved unseen" if saved else "unsaved"] += 1

        # Whoever did not see the move sends it again.
        assert browser.post("move", **move).status_code == (409 if saved else 302)
        played = [(each["do"], each.get("keep", [])) for each in checked_moves(browser)]
        assert played == [(each["do"], list(each.get("keep", []))) for each in sent]
        assert browser.state()["version"] == first + len(sent)
    print(dict(outcomes))


def _version(table):
    return table["version"]
