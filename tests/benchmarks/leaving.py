"""What deleting or merging someone with a long past does to everybody else's moves."""

import asyncio

from tests.benchmarks.cpu import play
from tests.benchmarks.latency import steady_load


async def leaving(bench):
    """Moves, while someone with 200 rooms is deleted or merged

    Each of those rooms has a finished game of two. Twenty other rooms make 20 moves a second until
    the person is gone. It is one run, of this code alone.
    """
    async with bench.sites() as (site, *_others):
        tables = await site.fill(bench.scaled(20))
        await play(tables, 2 * len(tables))
        for how in "delete", "merge":
            guest, heir = await site.run("guest_with_rooms", bench.scaled(200))
            going, times = asyncio.create_task(site.run("depart", guest, heir, how)), []
            while not going.done():
                times += await steady_load(tables, rate=20, seconds=1)
            bench.note(site, f"To {how} them, s", going.result())
            bench.note(site, f"The slowest move during the {how}, ms", 1000 * max(times))
