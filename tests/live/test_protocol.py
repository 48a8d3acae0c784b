"""What a socket says, and to whom."""

import json
import random

import pytest

from tests.live.client import Socket
from tests.live.database import checked_moves, game_of
from tests.live.fixtures import on_two_processes_too


def test_a_socket_is_sent_the_table_on_connecting_and_after_each_change(lobby, new_browser):
    (ada,) = lobby("Ada")
    socket = Socket(ada.connect())
    first = socket.receive()
    assert first.keys() == {"version", "html"}
    assert first["version"] == ada.state()["version"]
    new_browser(ada.code).does("join", name="Bo")
    assert "Bo" not in first["html"]
    assert "Bo" in socket.expect("html")["html"]
    ada.does("start")
    assert socket.expect("html")["version"] == first["version"] + 2


@on_two_processes_too
def test_a_whole_game_is_played_over_sockets(table):
    game = table("Ada", "Bo", "Cy")
    assert game.finish()["winner"] is not None
    for socket in game.sockets:
        assert len(socket.all_with("html")) == 1 + len(checked_moves(game.browsers[0]))


def test_only_a_table_has_html(table, script):
    game = table("Ada", "Bo")
    script.will_roll("123466")
    game.move()
    socket, second_tab = game.sockets[0], game.browsers[0].socket()
    second_tab.send(do="pick", version=second_tab.heard[0]["version"], picked=[0])
    socket.expect("picked")
    game.browsers[1].does("say", text="Hello")
    socket.expect("line")
    socket.send(do="dance")
    socket.catch_up()
    assert {frozenset(message) for message in socket.heard} == {
        frozenset(keys.split())
        for keys in ("version html", "presence", "picked at", "chat line", "error", "pong")
    }


@pytest.mark.parametrize(
    ("sender", "move", "reason"),
    [
        (1, {"do": "roll"}, "Ada’s turn"),
        (0, {"do": "roll", "version": 1}, "moved on"),
        (0, {"do": "bank", "keep": [1]}, "Roll the dice first"),
        (0, {"do": "roll", "dice": [1] * 6}, "server rolls"),
        (0, {"do": "enter", "points": 4000}, "real dice"),
    ],
)
def test_a_refusal_goes_to_its_sender_alone_with_the_table(table, sender, move, reason):
    game = table("Ada", "Bo")
    before = game.browsers[0].state()
    socket, other = game.sockets[sender], game.sockets[1 - sender]
    socket.send(**{"version": before["version"]} | move)
    assert reason in socket.expect("error")["error"]
    assert socket.receive() == socket.heard[0]
    assert game.browsers[0].state() == before
    game.move()
    assert not other.all_with("error")
    assert len(other.all_with("html")) == 2


def test_a_push_holds_no_secret(table):
    game = table("Ada", "Bo")
    ada = game.browsers[0].does("say", text="Between ourselves")
    for _ in range(4):
        game.move()
    pushed = json.dumps([socket.all_with("html") for socket in game.sockets]).lower()
    for secret in (
        "csrf",
        ada.code,
        "ourselves",
        *game_of(ada, "seed"),
        *ada.http.cookies.values(),
    ):
        assert secret.lower() not in pushed


@on_two_processes_too
def test_chat_reaches_members_only(table, new_browser):
    game = table("Ada", "Bo")
    ada = game.browsers[0]
    neighbour = new_browser().host("Cy")
    neighbour.code = ada.code
    outsiders = [new_browser(ada.code).socket(), neighbour.socket()]
    ada.does("say", text="<b>Psst</b>")
    assert "&lt;b&gt;Psst" in game.sockets[1].expect("line")["line"]
    game.move()
    for socket in outsiders:
        socket.table()
        assert "Psst" not in json.dumps(socket.heard)


@on_two_processes_too
def test_only_the_mover_s_picks_are_passed_on(table, script):
    game = table("Ada", "Bo")
    script.will_roll("115236")
    game.move()
    (ada, bo), version = game.sockets, game.browsers[0].state()["version"]
    bo.send(do="pick", version=version, picked=[5])
    bo.catch_up()
    ada.send(do="pick", version=version - 1, picked=[4])
    ada.send(do="pick", version=version, picked=[1, 0, 99, "<b>"])
    bo.expect("picked")
    assert bo.all_with("picked") == [{"picked": [0, 1], "at": version}]


def test_each_reader_gets_numbers_grouped_their_own_way(table, new_browser, script):
    game = table("Ada")
    german = new_browser(game.browsers[0].code, **{"Accept-Language": "de-DE"}).socket()
    script.will_roll("111236")
    game.move()
    game.move()
    english = game.sockets[0].heard[-1]
    tables = english["html"], german.table(english["version"])["html"]
    assert [("1,000" in html, "1.000" in html) for html in tables] == [(True, False), (False, True)]


def test_a_full_table_fits_in_a_push(table):
    game = table(*(f"{number} " + "🎲" * 21 for number in range(12)))
    assert game.move()
    assert len(game.sockets[0].heard[-1]["html"].encode()) > 4096  # more than a socket may send


ODD_VALUES = [None, True, -1, 0, 7, 1.5, 2**70, float("nan"), "", "1", "٣", "²", "\0", "\ud800"]
ODD_VALUES += [[], [[1]], [None], [1] * 7, ["1", 5.0], {}, {"do": "roll"}, "x" * 500]
ODD_TEXTS = [
    "",
    "null",
    "[]",
    "{",
    '"roll"',
    "[" * 4000,
    "9" * 4000,
    b"",
    b"\xff",
    b'{"do":"roll"}',
]


@pytest.mark.parametrize("seed", range(2))
def test_malformed_messages_are_refused_and_change_nothing(table, script, seed):
    game, rng = table("Ada", "Bo"), random.Random(seed)
    script.will_roll("223335")  # No keep among the odd values scores.
    game.move()
    before, socket = game.browsers[0].state(), game.sockets[0]
    for text in ODD_TEXTS:
        socket.connection.send(text)
        assert socket.expect("error")["error"]
    for _ in range(150):
        do = rng.choice(["roll", "bank", "enter", "undo", "call", "pick", "ping", "leave", "end"])
        odd = rng.sample(["do", "version", "keep", "points", "dice", "picked"], rng.randint(1, 3))
        sound = {"do": do, "version": before["version"]}
        socket.send(**sound | {field: rng.choice(ODD_VALUES) for field in odd})
        socket.catch_up()
    assert game.browsers[0].state() == before
    game.reconnect()
    assert game.move()
