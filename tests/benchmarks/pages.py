"""A room's page as the server sees it: it loads, retries, polls and fetches itself again.

This follows static/live/connection.js and static/rooms/room.js, with their times.
"""

import asyncio
import gzip
import json
import random
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from urllib.parse import urlencode

from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from tests.benchmarks.tables import CSRF

PATIENCE = 10
POLL_EVERY = 1.5
FEW_SEATS = 3
LONGEST_RETRY, LONGEST_RETRY_OFFLINE = 15, 2
UNREACHABLE = (OSError, TimeoutError, WebSocketException)


@dataclass
class Reply:
    status: int
    head: str
    text: str

    def header(self, pattern):
        found = re.search(pattern, self.head, re.IGNORECASE)
        return found and found[1]


async def request(port, path, *, cookie="", fields=None, patience=PATIENCE):
    """By hand, since a library's client would cost more than the server that it measures."""
    body = urlencode(fields | {"csrfmiddlewaretoken": CSRF}).encode() if fields else b""
    lines = [
        f"{'POST' if fields else 'GET'} {path} HTTP/1.0",
        f"Host: 127.0.0.1:{port}",
        f"Cookie: csrftoken={CSRF}; sessionid={cookie}",
        "Accept-Encoding: gzip",
        "Content-Type: application/x-www-form-urlencoded",
        f"Content-Length: {len(body)}",
    ]
    async with asyncio.timeout(patience):
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        try:
            writer.write("\r\n".join([*lines, "", ""]).encode() + body)
            head, _, content = (await reader.read()).partition(b"\r\n\r\n")
        finally:
            writer.close()
    if not head:
        raise ConnectionResetError
    content = gzip.decompress(content) if b"gzip" in head else content
    return Reply(int(head.split()[1]), head.decode(), content.decode())


def pages_of(site, room):
    """Return a page for each of a seeded room's people."""
    return [Page(site.port, room["code"], cookie) for cookie in room["sessions"].values()]


def about(seconds):
    return seconds * random.uniform(0.5, 1)


class Page:
    def __init__(self, port, code, cookie=""):
        self.port, self.path, self.cookie = port, f"/r/{code}/", cookie
        self.live, self.tasks = asyncio.Event(), set()
        self.layout = self.refreshing = None
        self.polls_work, self.not_before, self.rests_until = False, 0, 0

    async def open(self):
        """Until its socket has the table."""
        await self.load()
        return await self.go_live()

    async def load(self, query=""):
        reply = await request(self.port, self.path + query, cookie=self.cookie)
        self._obey(reply)
        if reply.status == 200:
            self.layout = _layout_in(reply.text)
            seats = reply.text.count('id="member-')
            self.rests_until = time.monotonic() + max(0, seats - FEW_SEATS)
        return reply

    async def go_live(self):
        self._spawn(self._hold_socket())
        self._spawn(self._keep_polling())
        await self.live.wait()
        return self

    async def close(self):
        tasks = list(self.tasks)
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self.refreshing = None

    def _spawn(self, work):
        self.tasks.add(task := asyncio.create_task(work))
        task.add_done_callback(self.tasks.discard)
        return task

    async def _hold_socket(self):
        url, failures = f"ws://127.0.0.1:{self.port}/ws{self.path}", 0
        options = {"ping_interval": None, "proxy": None, "open_timeout": PATIENCE}
        while True:
            with suppress(*UNREACHABLE):
                cookie = {"Cookie": f"sessionid={self.cookie}"}
                try:
                    async with connect(url, additional_headers=cookie, **options) as socket:
                        async for text in socket:
                            failures, self.polls_work = 0, False
                            self.live.set()
                            self._hear(json.loads(text))
                finally:
                    self.live.clear()
            failures += 1
            if failures > 1:
                worked = self.polls_work
                await self._poll()
                failures = 1 if self.polls_work and not worked else failures
            longest = LONGEST_RETRY if self.polls_work else LONGEST_RETRY_OFFLINE
            await asyncio.sleep(self._held() + about(min(longest, 0.2 * 2**failures)))

    async def _keep_polling(self):
        while True:
            await asyncio.sleep(POLL_EVERY)
            if self.polls_work:
                await self._poll()

    async def _poll(self):
        if self.live.is_set() or self._held():
            return
        self.polls_work = False
        with suppress(*UNREACHABLE):
            reply = await request(self.port, f"{self.path}poll.json?version=0", cookie=self.cookie)
            self._obey(reply)
            if reply.status == 200:
                self.polls_work = not self.live.is_set()
                self._hear(json.loads(reply.text))

    def _hear(self, message):
        layout = _layout_in(message.get("html", "")) or self.layout
        self.layout = self.layout or layout
        if layout != self.layout and not self.refreshing:
            self.refreshing = self._spawn(self._refresh())

    async def _refresh(self):
        rest = max(0.1, self.rests_until - time.monotonic())
        await asyncio.sleep(rest + random.uniform(0, 0.5) + self._held())
        with suppress(*UNREACHABLE):
            while (await self.load("?again")).status == 503:
                await asyncio.sleep(1 + self._held())
        self.refreshing = None

    def _obey(self, reply):
        if seconds := reply.header(r"Retry-After: (\d+)"):
            self.not_before = time.monotonic() + 2 * about(int(seconds))

    def _held(self):
        return max(0, self.not_before - time.monotonic())


def _layout_in(html):
    found = re.search(r'data-layout="([^"]*)"', html)
    return found and found[1]
