"""A browser without a page: cookies, forms and sockets against a real server."""

import json
import re
import time
from contextlib import ExitStack

import httpx
import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from games.rules import PRESETS
from games.rules.scoring import keeps
from tests.servers import PATIENCE
from tests.visitor import DRAWN_FOR

PRESET = "tavern"  # A short game, in which any keep may be banked.


def until(condition):
    """Ask again and again, and return the first answer that is true."""
    deadline = time.monotonic() + PATIENCE
    while not (answer := condition()):
        assert time.monotonic() < deadline, "It never came true."
        time.sleep(0.05)
    return answer


def next_move(state):
    """Roll, and then bank the best keep."""
    offered = keeps(state["dice"], PRESETS[PRESET])
    move = {"do": "bank", "keep": max(offered, key=offered.get)} if offered else {"do": "roll"}
    return move | {"version": state["version"]}


class Socket:
    def __init__(self, connection):
        self.connection = connection
        self.heard = []

    def send(self, **message):
        self.connection.send(json.dumps(message))

    def receive(self):
        self.heard.append(json.loads(self.connection.recv(PATIENCE)))
        return self.heard[-1]

    def expect(self, *keys):
        """The next message that has one of these keys."""
        while self.receive().keys().isdisjoint(keys):
            pass
        return self.heard[-1]

    def table(self, version=0):
        """The next table, at this version or a later one."""
        while (table := self.expect("html"))["version"] < version:
            pass
        return table

    def all_with(self, key):
        return [message for message in self.heard if key in message]

    def catch_up(self):
        """Hear the answers to all that was sent so far."""
        self.send(do="ping")
        self.expect("pong")

    def is_open(self):
        try:
            self.catch_up()
        except ConnectionClosed:
            return False
        return True

    def close_code(self):
        """Listen until the server closes the socket."""
        with pytest.raises(ConnectionClosed) as closed:
            while True:
                self.receive()
        return closed.value.rcvd and closed.value.rcvd.code

    def close(self):
        self.connection.close()


class Browser(ExitStack):
    """Its `server` may be changed at any time, as a load balancer would."""

    def __init__(self, server, code="", *, headers=None, tls=None):
        super().__init__()
        self.server, self.code, self.headers, self.tls = server, code, headers or {}, tls
        options = {"verify": tls or False, "trust_env": False, "timeout": PATIENCE}
        self.http = self.enter_context(httpx.Client(headers=headers, **options))

    def get(self, path):
        return self.http.get(self.server.url + path)

    def submit(self, path, **fields):
        if "csrftoken" not in self.http.cookies:
            self.get("/")
        fields["csrfmiddlewaretoken"] = self.http.cookies["csrftoken"]
        url = self.server.url
        return self.http.post(url + path, data=fields, headers={"Origin": url})

    def follow_hosts_link(self, path):
        """Open it, and press its first button."""
        first = re.search(r'name="person" value="(\w+)"', self.get(path).text)[1]
        assert self.submit(path, person=first).status_code == 302

    def post(self, action, **fields):
        return self.submit(f"/r/{self.code}/{action}/", **fields)

    def me(self, action, **fields):
        """Post one of the forms of "Me", with the fields that say whom it was drawn for."""
        drawn_for = dict(re.findall(DRAWN_FOR, self.get("/me/").text))
        return self.submit(f"/me/{action}/", **drawn_for | fields)

    def does(self, action, **fields):
        self._follow(self.post(action, **fields))
        return self

    def host(self, name, **fields):
        self._follow(self.submit("/rooms/", name=name, **{"preset": PRESET} | fields))
        return self

    def state(self):
        return self.get(f"/r/{self.code}/state.json").json()

    def poll(self):
        return self.get(f"/r/{self.code}/poll.json").json()

    def seats_here(self):
        """The seats at the table whose people are in the room, in order of arrival."""
        reply = self.poll()
        seats = sorted(re.findall(r'id="seat-(\d+)"', reply["html"]), key=int)
        return [seat for seat in seats if f"away-{seat}" not in reply["presence"]["facts"]]

    def socket(self, **options):
        """Open, with its first table heard."""
        socket = Socket(self.connect(**options))
        socket.table()
        return socket

    def connect(self, page="", **options):
        cookies = "; ".join(f"{name}={value}" for name, value in self.http.cookies.items())
        defaults = {"origin": self.server.url, "max_queue": None, "ping_interval": None}
        return self.enter_context(
            connect(
                f"{self.server.ws_url}/ws/r/{self.code}/{page}",
                additional_headers=self.headers | {"Cookie": cookies},
                ssl=self.tls,
                proxy=None,
                open_timeout=PATIENCE,
                **defaults | options,
            )
        )

    def refusal(self, **options):
        """The status and the reason with which a socket is refused."""
        with pytest.raises(InvalidStatus) as refused:
            self.connect(**options)
        return refused.value.response.status_code, refused.value.response.reason_phrase

    def _follow(self, reply):
        assert reply.status_code == 302, reply.text
        self.code = reply.headers["Location"].split("/")[2]


class Table:
    """People in one room, each with a socket. They move in whatever order the game asks."""

    def __init__(self, *browsers):
        self.browsers = browsers
        self.reconnect()

    def reconnect(self):
        self.sockets = [browser.socket() for browser in self.browsers]

    def turn(self):
        """The state, and the browser and the socket of whoever is to move."""
        for browser, socket in zip(self.browsers, self.sockets, strict=True):
            state = browser.state()
            if state["over"] or state["to_move"] in state["you"]:
                return state, browser, socket
        raise AssertionError("It is nobody's turn.")

    def move(self):
        """Make a move that every socket hears of. False once the game is over."""
        state, _browser, socket = self.turn()
        if state["over"]:
            return False
        socket.send(**next_move(state))
        tables = [each.table(state["version"] + 1) for each in self.sockets]
        assert {table["version"] for table in tables} == {state["version"] + 1}
        return True

    def resume(self):
        """After a fault: try as a player would, until a move is heard by every socket."""

        def is_played():
            state, _browser, socket = self.turn()
            socket.send(**next_move(state))
            socket.catch_up()
            return self.browsers[0].state()["version"] > state["version"]

        until(is_played)
        for socket in self.sockets:
            while socket.all_with("html")[-1]["version"] < self.browsers[0].state()["version"]:
                socket.table()

    def finish(self):
        while self.move():
            pass
        return self.browsers[0].state()
