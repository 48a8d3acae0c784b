"""The server's CPU time for a move. A machine's speed drifts, so loads take turns in slices."""

from itertools import cycle

from tests.benchmarks.sites import FLOOR, serving
from tests.cluster.parts import PostgreSQL, Redis

SLICES = 4  # in a run
SLICE = 100  # moves


async def move(bench):
    """Server CPU for a move

    Four sockets in one room make random legal moves back to back, each committed to disk before it
    is pushed. The floor is a stock Channels consumer that sends 3 KB of fixed text to four
    sockets, under the same Daphne. In a run, each has its turn in four slices of 100 moves.
    """
    async with serving(FLOOR) as floor, bench.sites() as sites:
        await _against_the_floor(bench, floor, sites)


async def cluster(bench):
    """Server CPU for a move on two processes

    As `move`, on PostgreSQL and Redis, with two of the room's sockets on each process. CPU is that
    of both processes together, and the floor also runs on two processes and Redis.
    """
    with PostgreSQL() as postgres, Redis() as redis:

        def env():
            return {"DATABASE_URL": postgres.new_database(), "REDIS_URL": redis.url}

        async with (
            serving(FLOOR, processes=2, env=env()) as floor,
            bench.sites(processes=2, env=env) as sites,
        ):
            await _against_the_floor(bench, floor, sites)


async def play(tables, moves):
    for _, table in zip(range(moves), cycle(tables)):
        await table.move()


async def _against_the_floor(bench, floor, sites):
    tables = {floor: await floor.fill_floor()} | {site: await site.fill(1) for site in sites}
    moves = bench.scaled(SLICE)
    for room in tables.values():
        await play(room, moves)
    for _ in range(bench.runs):
        milliseconds = dict.fromkeys(tables, 0)
        for site in [*tables] * SLICES:
            before = site.cpu()
            await play(tables[site], moves)
            milliseconds[site] += 1000 * (site.cpu() - before) / (SLICES * moves)
        for site in sites:
            bench.note(site, "The floor, ms", milliseconds[floor])
            bench.note(site, "A move, ms", milliseconds[site])
            bench.note(site, "A move against the floor", milliseconds[site] / milliseconds[floor])
