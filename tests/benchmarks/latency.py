"""How long the last of a room's four browsers waits for a move, under a steady load."""

import asyncio
import gc
import random
import statistics
import time

from tests.benchmarks.bench import for_each
from tests.benchmarks.cpu import play
from tests.benchmarks.pages import pages_of, request
from tests.servers import PATIENCE


async def evening(bench):
    """A busy evening: hints, bots, reviews and statistics

    200 rooms make 40 moves a second for five quiet seconds. Then for 20 seconds a third of the
    moves are in rooms with hints, 20 more rooms of bots play on, and every two seconds someone
    with 500 games opens their statistics and a game whose review is yet to be made.
    """
    seconds = 2 * bench.scaled(10)
    opened = seconds // 2  # games, in a run

    async def prepare(site):
        reader = await site.run("person_with", bench.scaled(500), played=bench.runs * opened + 1)
        plain = await site.fill(bench.scaled(200))
        hinted = await site.fill(bench.scaled(70), rules={}, hints=True)
        bots = await site.seed(bench.scaled(20), rules={}, people=0, bots=3)
        await play(plain + hinted, 2 * len(plain + hinted))
        await _read(site, [reader["games"].pop(), "/games/statistics/"], reader["cookie"])
        return site, reader, plain, hinted, bots

    async with bench.sites() as sites:
        for site, reader, plain, hinted, bots in bench.turns(await for_each(sites, prepare)):
            quiet = statistics.median(await steady_load(plain, rate=40, seconds=bench.scaled(5)))
            pages = [await page.open() for room in bots for page in pages_of(site, room)]
            games = [reader["games"].pop() for _ in range(opened)]
            paths = [path for game in games for path in (game, "/games/statistics/")]
            reading = asyncio.create_task(_read(site, paths, reader["cookie"]))
            times = await steady_load(plain[: 2 * len(hinted)] + hinted, rate=40, seconds=seconds)
            bench.note(site, "The quiet median, ms", 1000 * quiet)
            _note_times(bench, site, times)
            bench.note(site, "p99 against the quiet median", p99(times) / quiet)
            bench.note(site, "The reader's median page, ms", 1000 * await reading)
            await asyncio.gather(*(page.close() for page in pages))


async def latency(bench):
    """From a move to the last browser: 500 rooms, 100 moves a second

    For 20 seconds moves are sent evenly to random rooms, whether or not earlier ones are answered.
    All 2,000 sockets send heartbeats.
    """
    seconds = bench.scaled(20)

    async def prepare(site):
        tables = await site.fill(bench.scaled(500))
        await play(tables, 2 * len(tables))
        return site, tables

    async with bench.sites() as sites:
        for site, tables in bench.turns(await for_each(sites, prepare)):
            before = site.cpu()
            times = await steady_load(tables, rate=bench.scaled(100), seconds=seconds)
            _note_times(bench, site, times)
            bench.note(site, "Share of one core, %", 100 * (site.cpu() - before) / seconds)


async def steady_load(tables, *, rate, seconds):
    """Make moves at an even rate in random rooms, and return the seconds that each took."""
    times, rng = [], random.Random(1)
    turns = {table: asyncio.Lock() for table in tables}

    async def move(table, due):
        async with turns[table]:  # If its last move is unanswered, the wait counts too.
            waited = time.perf_counter() - due
            times.append(waited + await table.move())

    gc.disable()  # A pause in this process would be blamed on the server.
    try:
        async with asyncio.TaskGroup() as moves:
            started = time.perf_counter()
            for number in range(round(rate * seconds)):
                await asyncio.sleep(started + number / rate - time.perf_counter())
                idle = [table for table in tables if not turns[table].locked()]
                moves.create_task(move(rng.choice(idle or tables), time.perf_counter()))
    finally:
        gc.enable()
    return times


async def _read(site, paths, cookie):
    """Open a page each second, whether or not the last has come. Returns their median seconds."""

    async def read(second, path):
        await asyncio.sleep(second)
        started = time.perf_counter()
        reply = await request(site.port, path, cookie=cookie, patience=PATIENCE)
        assert reply.status == 200
        return time.perf_counter() - started

    return statistics.median(await asyncio.gather(*(read(*one) for one in enumerate(paths))))


def _note_times(bench, site, times):
    bench.note(site, "Median, ms", 1000 * statistics.median(times))
    bench.note(site, "p99, ms", 1000 * p99(times))
    bench.note(site, "Slowest, ms", 1000 * max(times))


def p99(times):
    return statistics.quantiles(times, n=100, method="inclusive")[-1]
