"""What finished games cost: on disk, and in a room's standings."""

import statistics
import time

from tests.benchmarks.bench import for_each
from tests.benchmarks.pages import request
from tests.servers import PATIENCE


async def standings(bench):
    """A room's standings, at 200 games and at 2,000

    The games are copies of ten played Classic games of four. A figure is the time until the page
    has come: at the first visit after the room has changed, and as the median of the next five.
    """

    async def prepare(site):
        rooms = {
            games: await site.run("person_with", bench.scaled(games), players=4)
            for games in (200, 2000)
        }
        await _visit(site, rooms[200])
        return site, rooms

    async with bench.sites() as sites:
        for site, rooms in bench.turns(await for_each(sites, prepare)):
            first, later = {}, {}
            for games, room in rooms.items():
                rename = {"cookie": room["cookie"], "fields": {"room_name": time.time()}}
                assert (await request(site.port, f"{room['path']}name/", **rename)).status == 302
                first[games] = await _visit(site, room)
                later[games] = statistics.median([await _visit(site, room) for _ in range(5)])
            for visit, times in ("A later visit", later), ("The first after a change", first):
                for games, milliseconds in times.items():
                    bench.note(site, f"{visit}, {games:,} games, ms", milliseconds)
                bench.note(site, f"{visit}, 2,000 against 200", times[2000] / times[200])


async def disk(bench):
    """A finished game on disk

    The growth of the SQLite file over 40 Classic games of two, and then over their reviews. The
    dice are seeded, so it is one run.
    """

    async def measure(site):
        played, reviewed = await site.run("bytes_for_a_game", bench.scaled(40))
        bench.note(site, "With its review, KB", reviewed / 1000)
        bench.note(site, "Its review alone, KB", (reviewed - played) / 1000)

    async with bench.sites() as sites:
        await for_each(sites, measure)


async def _visit(site, room):
    path, started = f"{room['path']}standings/", time.perf_counter()
    reply = await request(site.port, path, cookie=room["cookie"], patience=PATIENCE)
    assert reply.status == 200
    return 1000 * (time.perf_counter() - started)
