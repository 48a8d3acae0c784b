"""Servers with the settings of a real site, and rooms full of people to load them."""

import asyncio
import json
import os
import subprocess
import tempfile
from contextlib import AsyncExitStack, asynccontextmanager

import psutil

from tests.benchmarks.tables import FloorTable, Table
from tests.servers import MANAGE, ROOT, Server

LONG_GAME = {"target": 20_000}
FLOOR = "tests.benchmarks.floor_settings"


class Site:
    def __init__(self, servers):
        self.servers = servers
        self.processes = [psutil.Process(server.process.pid) for server in servers]
        self.tables = []

    def run(self, function, *args, **options):
        """Call a function of `seed.py` inside the site."""
        call = f"seed.{function}(*{args}, **{options})"
        code = f"import json; from tests.benchmarks import seed; print(json.dumps({call}))"
        command = [*MANAGE, "shell", "--verbosity", "0", "--command", code]
        return json.loads(subprocess.check_output(command, env=self.servers[0].env, cwd=ROOT))

    def seed(self, count, rules=LONG_GAME, **options):
        """Seat four people in each of `count` new rooms."""
        return self.run("rooms_of", count, rules, **options)

    async def seat(self, rooms):
        return await self._sit([Table(**room) for room in rooms])

    async def fill(self, count, **game):
        return await self.seat(await asyncio.to_thread(self.seed, count, **game))

    async def fill_floor(self):
        return await self._sit([FloorTable()])

    async def empty(self):
        while self.tables:
            await self.tables.pop().close()

    def cpu(self):
        return cpu_of(self.processes)

    def memory(self):
        return sum(process.memory_info().rss for process in self.processes)

    async def _sit(self, tables):
        for table in tables:
            self.tables.append(await table.sit(self.servers))
        return tables


@asynccontextmanager
async def serving(settings="tenk_site.settings", *, processes=1, env=None):
    async with AsyncExitStack() as stack:
        # The usual temporary folder may be in memory, where a commit would cost too little.
        folder = stack.enter_context(tempfile.TemporaryDirectory(prefix=".bench-", dir=_disk()))
        env = {"TENK_RATE_LIMITS": "off"} | (env or {})
        servers = [Server(folder, settings=settings, env=env) for _ in range(processes)]
        site = Site([stack.enter_context(server) for server in servers])
        stack.push_async_callback(site.empty)
        yield site


def cpu_of(processes):
    """Seconds so far, of every thread, in user and system time."""
    return sum(sum(process.cpu_times()[:2]) for process in processes)


def _disk():
    return "/var/tmp" if os.access("/var/tmp", os.W_OK) else None
