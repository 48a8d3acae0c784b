"""One room served by two processes. Its people are at one and the other in turn."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial
from threading import Barrier

import pytest

from games.live.audience import RIGHTS_CHANGED
from games.web.limits import Limit
from tests.live.client import next_move
from tests.live.database import checked_moves
from tests.live.fixtures import *  # noqa: F403

pytestmark = pytest.mark.slow


def test_of_twenty_copies_of_a_move_exactly_one_is_played(table, new_browser):
    game = table("Ada", "Bo")
    ada = game.browsers[0]
    tabs = [new_browser(ada.code) for _ in range(10)]
    for tab in tabs:
        tab.http.cookies = dict(ada.http.cookies)
    sockets = [game.sockets[0], *(tab.socket() for tab in tabs[1:])]
    move, together = next_move(ada.state()), Barrier(20)

    def by_socket(socket):
        together.wait()
        socket.send(**move)
        socket.catch_up()
        return [message["error"] for message in socket.all_with("error")]

    def by_form(tab):
        together.wait()
        reply = tab.post("move", **move)
        return [] if reply.status_code == 302 else [reply.text]

    copies = [partial(by_socket, s) for s in sockets] + [partial(by_form, tab) for tab in tabs]
    with ThreadPoolExecutor(20) as threads:
        refusals = [text for texts in threads.map(lambda send: send(), copies) for text in texts]
    assert ["moved on" in text for text in refusals] == [True] * 19
    assert len(checked_moves(ada)) == 1


def test_a_rate_limit_counts_what_every_process_was_sent(lobby, servers, script):
    (ada,) = lobby("Ada")
    script.starts_window(Limit.SIGN_INS)
    statuses = []
    for number in range(Limit.SIGN_INS.most + 2):
        ada.server = servers[number % 2]
        statuses.append(ada.submit("/sign-in/", username="ada", password="wrong").status_code)
    assert statuses == [400] * Limit.SIGN_INS.most + [429] * 2


def test_signing_out_at_one_process_closes_a_socket_at_the_other(lobby, servers):
    (ada,) = lobby("Ada")
    socket = ada.socket()
    ada.server = servers[1]
    ada.me("sign-out")
    assert socket.close_code() == RIGHTS_CHANGED


def test_the_people_of_a_dead_process_leave_and_can_play_on_at_the_other(table, servers, script):
    game = table("Ada", "Bo")
    ada, bo = game.browsers
    servers[1].kill()
    try:
        script.passes_until(lambda: len(ada.seats_here()) == 1)
        bo.server = servers[0]
        game.reconnect()
        assert len(ada.seats_here()) == 2
        assert game.move()
    finally:
        servers[1].start()


def test_a_round_that_is_drawn_at_both_processes_at_once_is_drawn_once(new_browser, servers):
    olga = new_browser()
    event = olga.submit("/events/", name="Olga", real_dice="on").headers["location"]
    olga.submit(f"{event}add/", names=", ".join(f"Pupil {letter}" for letter in "ABCDEFGH"))
    tabs, together = [new_browser() for _ in range(6)], Barrier(6)
    for number, tab in enumerate(tabs):
        tab.http.cookies, tab.server = dict(olga.http.cookies), servers[number % 2]

    def draw(tab):
        together.wait()
        return tab.submit(f"{event}draw/").status_code

    with ThreadPoolExecutor(6) as threads:
        assert set(threads.map(draw, tabs)) == {302}
    state = olga.get(f"{event}state.json").json()
    assert (state["round"], len(state["tables"])) == (1, 2)
