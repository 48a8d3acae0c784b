"""Servers with the settings of a real site, and rooms full of people to load them."""

import asyncio
import json
import os
import subprocess
import sys
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager, suppress

import psutil

from tests.benchmarks.tables import FloorTable, Table
from tests.servers import ROOT, Server

LONG_GAME = {"target": 20_000}
GRACE = 3  # seconds before the server counts a closed page as gone
FLOOR = "tests.benchmarks.floor_settings"


class Site:
    def __init__(self, servers, source):
        self.servers, self.source, self.port = servers, source, servers[0].port
        self.tables = []

    async def run(self, function, *args, **options):
        """Call a function of `past_games.py` inside the site."""
        return await self._call(ROOT / "tests/benchmarks/past_games.py", function, args, options)

    async def seed(self, count, rules=LONG_GAME, **options):
        """Seat four people in each of `count` new rooms, by this version's own `seed.py`."""
        file = self.source / "tests/benchmarks/seed.py"
        return await self._call(file, "rooms_of", (count, rules), options)

    async def seat(self, rooms):
        return await self._sit([Table(**room) for room in rooms])

    async def fill(self, count, **game):
        return await self.seat(await self.seed(count, **game))

    async def fill_floor(self):
        return await self._sit([FloorTable()])

    async def empty(self):
        while self.tables:
            await self.tables.pop().close()

    def cpu(self):
        """Return the servers' seconds so far, of every thread, in user and system time."""
        return sum(sum(process.cpu_times()[:2]) for process in self._processes())

    def memory(self):
        """Return the resident bytes of the servers and their workers."""
        total = 0
        for server in self._processes():
            for process in server, *server.children():
                with suppress(psutil.NoSuchProcess):
                    total += process.memory_info().rss
        return total

    async def comes_to_rest(self):
        """Wait until the servers use under a fifth of a core, as when a crowd has left."""
        await asyncio.sleep(GRACE)
        before = -1
        while (spent := self.cpu()) - before > 0.1:
            before = spent
            await asyncio.sleep(0.5)

    def _processes(self):
        return [psutil.Process(server.process.pid) for server in self.servers]

    async def _call(self, file, function, args, options):
        call = f"runpy.run_path({str(file)!r})[{function!r}](*{args}, **{options})"
        code = f"import json, runpy; print(json.dumps({call}))"
        command = [*_manage(self.source), "shell", "--verbosity", "0", "--command", code]
        where = {"env": self.servers[0].env, "cwd": self.source}
        return json.loads(await asyncio.to_thread(subprocess.check_output, command, **where))

    async def _sit(self, tables):
        for table in tables:
            self.tables.append(await table.sit(self.servers))
        return tables


@asynccontextmanager
async def serving(settings="tenk_site.settings", *, source=ROOT, processes=1, env=None):
    async with AsyncExitStack() as stack:
        # The usual temporary folder may be in memory, where a commit would cost too little.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=".bench-", dir=_disk()))
        env = {"TENK_RATE_LIMITS": "off"} | (env or {})
        options = {"settings": settings, "env": env, "command": _manage(source)}
        servers = [stack.enter_context(Server(folder, **options)) for _ in range(processes)]
        site = Site(servers, source)
        stack.push_async_callback(site.empty)
        yield site


def _manage(source):
    return sys.executable, str(source / "manage.py")


def _disk():
    return "/var/tmp" if os.access("/var/tmp", os.W_OK) else None
