"""How long the last of a room's four browsers waits for a move, under a steady load."""

import asyncio
import gc
import random
import statistics
import time

from tests.benchmarks.cpu import play
from tests.benchmarks.report import figure
from tests.benchmarks.sites import serving

ROOMS = 500
RATE = 100  # moves a second
SECONDS = 40


async def latency():
    """From a move to the last browser: 500 rooms, 100 moves a second

    Moves are sent to random rooms, whether or not earlier ones are answered, and all 2,000 sockets
    send heartbeats. For 40 seconds each, they come evenly; at random moments (a Poisson process);
    and evenly while the server solves new rules and a review page is opened every 4 seconds.
    """
    async with serving() as site:
        unsolved = await site.fill(1, rules={"target": 20_000, "straight": 1550}, hints=True)
        finished = await site.fill(10, rules={"target": 5000})
        for table in finished:
            while not table.over:
                await table.move()
        tables = await fill_and_warm(site)

        cpu = site.cpu()
        report(", even", await steady_load(tables), goal=5)
        figure("Share of one core", 100 * (site.cpu() - cpu) / SECONDS, "%")
        report(", random", await steady_load(tables, bunched=True), goal=5)

        await unsolved[0].move()
        reviewing = asyncio.create_task(_review(finished))
        watching = asyncio.create_task(_workers(site))
        report(", solving and reviewing", await steady_load(tables))
        figure("Workers running meanwhile, on average", await watching, "")
        reviewing.cancel()


async def fill_and_warm(site, *, rate=RATE):
    tables = await site.fill(ROOMS)
    await play(tables, 2 * ROOMS)
    await steady_load(tables, rate=rate, seconds=5)
    return tables


async def steady_load(tables, *, rate=RATE, seconds=SECONDS, bunched=False):
    """The seconds that each move took."""
    idle, times, rng = list(tables), [], random.Random(1)

    async def move(table):
        times.append(await table.move())
        idle.append(table)

    gc.disable()  # A pause in this process would be blamed on the server.
    try:
        async with asyncio.TaskGroup() as moves:
            due = time.perf_counter()
            for _ in range(round(rate * seconds)):
                due += rng.expovariate(rate) if bunched else 1 / rate
                await asyncio.sleep(due - time.perf_counter())
                if not idle:
                    raise RuntimeError("The server cannot keep up: every room is waiting.")
                moves.create_task(move(idle.pop(rng.randrange(len(idle)))))
    finally:
        gc.enable()
    return times


def report(when, times, *, goal=None):
    median, p99 = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    figure(f"Median{when}", 1000 * median, "ms")
    figure(f"p99{when}", 1000 * p99, "ms")
    figure(f"Slowest{when}", 1000 * max(times), "ms")
    figure(f"p99 against the median{when}", p99 / median, "×", goal=goal)


async def _review(tables):
    for table in tables:
        game = (await table.request("GET", f"{table.url}state.json")).json()["game"]
        await table.request("GET", table.origin + game)
        await asyncio.sleep(SECONDS / len(tables))


async def _workers(site):
    """Proof that the long work was going on: it runs in processes that the server starts."""
    counts = []
    for _ in range(SECONDS):
        counts.append(len(await asyncio.to_thread(site.processes[0].children)))
        await asyncio.sleep(1)
    return statistics.mean(counts)
