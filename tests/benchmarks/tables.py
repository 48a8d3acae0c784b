"""Four browsers round a table, as the server sees them: sockets, heartbeats and legal moves."""

import asyncio
import html
import json
import random
import re
import time
from contextlib import suppress
from itertools import cycle

import httpx
from websockets.asyncio.client import connect
from websockets.exceptions import ConnectionClosed

from tests.servers import PATIENCE

HEARTBEAT = 20  # seconds, as in static/live/connection.js
CSRF = "c" * 32


class Sockets:
    """Sockets that all hear the answer to what one of them sends."""

    def __init__(self):
        self.sockets, self.tasks = [], []
        self.heard = asyncio.Queue()

    async def open(self, url, headers=None):
        socket = await connect(
            url, additional_headers=headers, ping_interval=None, proxy=None, open_timeout=PATIENCE
        )
        self.sockets.append(socket)
        self.tasks.append(asyncio.create_task(self._listen(socket)))
        return socket

    async def close(self):
        for task in self.tasks:
            task.cancel()
        await asyncio.gather(*(socket.close() for socket in self.sockets))

    async def ask(self, socket, message):
        """The seconds until the last socket has its answer."""
        started = time.perf_counter()
        await socket.send(json.dumps(message))
        await self.all_hear()
        return time.perf_counter() - started

    async def all_hear(self):
        async with asyncio.timeout(PATIENCE):
            for _ in self.sockets:
                self.latest = await self.heard.get()
                if "error" in self.latest:
                    raise RuntimeError(self.latest["error"])

    async def _listen(self, socket):
        with suppress(ConnectionClosed):
            async for text in socket:
                if (message := json.loads(text)).keys() & {"html", "error"}:
                    self.heard.put_nowait(message)
        self.heard.put_nowait({"error": f"A socket was closed with code {socket.close_code}."})


class FloorTable(Sockets):
    async def sit(self, servers):
        for _, server in zip(range(4), cycle(servers)):
            await self.open(server.ws_url)
        return self

    async def move(self):
        return await self.ask(self.sockets[0], {"do": "roll", "version": 1, "keep": [1]})


class Table(Sockets):
    bank_chance = 0.2

    def __init__(self, code, sessions):
        super().__init__()
        self.code, self.sessions = code, sessions
        self.host = next(iter(sessions.values()))
        self.random = random.Random(code)

    async def sit(self, servers):
        """With several servers, the players are dealt among them."""
        self.origin = servers[0].url
        self.url = f"{self.origin}/r/{self.code}/"
        self.seats = {}
        for (seat, session), server in zip(self.sessions.items(), cycle(servers)):
            url = f"{server.ws_url}/ws/r/{self.code}/"
            self.seats[seat] = await self.open(url, {"Cookie": f"sessionid={session}"})
        await self.all_hear()
        self.tasks += [asyncio.create_task(self._beat(socket)) for socket in self.sockets]
        return self

    @property
    def over(self):
        return not self.read("data-mover")

    def read(self, attribute):
        found = re.search(f" {attribute}=([\"'])(.*?)\\1", self.latest["html"])
        return html.unescape(found[2]) if found else ""

    async def move(self):
        """Make a random legal move, in a new game if need be, and return its seconds."""
        if self.over:
            await self.request("POST", f"{self.url}start/")
            await self.all_hear()
        move = self._choose() | {"version": self.latest["version"]}
        return await self.ask(self.seats[self.read("data-mover")], move)

    async def request(self, method, url):
        """A request from the host's browser."""
        cookies = {"sessionid": self.host, "csrftoken": CSRF}
        # Plain HTTP needs no certificates, and loading them would hold up every other table.
        async with httpx.AsyncClient(cookies=cookies, trust_env=False, verify=False) as client:
            reply = await client.request(method, url, headers={"X-CSRFToken": CSRF}, timeout=None)
        assert not reply.is_error, reply.text
        return reply

    def _choose(self):
        keeps = json.loads(self.read("data-keeps") or "{}")
        legal = [(faces, keep["can"]) for faces, keep in keeps.items() if keep.get("can")]
        if not legal:
            return {"do": "roll"}
        faces, can = self.random.choice(legal)
        do = can[-1] if self.random.random() < self.bank_chance else can[0]
        return {"do": do, "keep": [int(face) for face in faces]}

    async def _beat(self, socket):
        await asyncio.sleep(self.random.uniform(0, HEARTBEAT))
        with suppress(ConnectionClosed):
            while True:
                await socket.send(json.dumps({"do": "ping", "version": self.latest["version"]}))
                await asyncio.sleep(HEARTBEAT)
