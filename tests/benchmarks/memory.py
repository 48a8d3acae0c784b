"""The resident memory of the server and of its workers."""

import asyncio
import statistics
from itertools import cycle

from tests.benchmarks.bench import for_each
from tests.benchmarks.latency import steady_load

SETTLE = 12  # seconds: most sockets have sent a heartbeat


async def memory(bench):
    """Memory over ten minutes of steady play

    50 rooms make 40 moves a second in Classic games, which are reviewed as they end. Every five
    seconds a host opens their statistics and their game's page. A minute's figure is the median of
    its twelve samples, workers included. It is one run, in which the versions play at once.
    """

    async def play(site):
        tables = await site.fill(bench.scaled(50), rules={})
        readers, minutes = cycle(tables), []
        for _ in range(10):
            samples = []
            for _ in range(bench.scaled(12)):
                load = steady_load(tables, rate=bench.scaled(40), seconds=bench.scaled(5))
                await asyncio.gather(load, _look_back(next(readers)))
                samples.append(site.memory() / 1e6)
            minutes.append(statistics.median(samples))
        for minute in (1, 3, 5, 7, 9, 10):
            bench.note(site, f"In minute {minute}, MB", minutes[minute - 1])
        bench.note(site, "Growth from minute 5 to 10, MB", minutes[9] - minutes[4])

    async with bench.sites(env=lambda: {"TENK_REVIEW_UNASKED": "on"}) as sites:
        await for_each(sites, play)


async def sockets(bench):
    """Memory for an idle socket

    The growth of the server's memory as 4,000 signed-in sockets join 1,000 games. It is one run.
    """
    async with bench.sites() as sites:
        for site in sites:
            first, *rooms = await site.seed(bench.scaled(1000) + 1)
            await site.seat([first])  # so that loading code and templates is not counted
            before = site.memory()
            await site.seat(rooms)
            await asyncio.sleep(bench.scaled(SETTLE))
            bench.note(site, "The server with one room, MB", before / 1e6)
            bench.note(site, "A socket, KB", (site.memory() - before) / (4 * len(rooms)) / 1000)
            await site.empty()


async def _look_back(table):
    game = (await table.request("GET", f"{table.url}state.json")).json()["game"]
    for path in game, "/games/statistics/":
        await table.request("GET", table.origin + path)
