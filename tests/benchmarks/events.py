"""What an event's draw achieves and costs, and how a full hall plays."""

import asyncio
import statistics

from tests.benchmarks.cpu import play
from tests.benchmarks.latency import p99, steady_load
from tests.benchmarks.pages import request
from tests.events.evenings import repeats


async def events(bench):
    """An event: its draws, and a hall of 120 phones

    Repeated meetings are summed over 100 evenings of each size. The draw for 200 is a fifth round
    at tables of four, timed as its post. Then 120 phones at 30 tables make 15 moves a second for 20
    seconds, while a projector and the organiser fetch their pages every two seconds. The quiet
    median is of the same tables with neither. It is of this code alone.
    """
    async with bench.sites() as (site, *_others):
        for people, size, rounds in (22, 5, 3), (100, 4, 5):
            again = sum(repeats(people, size, rounds, seed) for seed in range(bench.scaled(100)))
            bench.note(site, f"Pairs who met again: {people} at {size}, {rounds} rounds", again)
        large = await site.run("event_of", max(8, bench.scaled(200)), played=4)
        began = asyncio.get_running_loop().time()
        drawn = await request(
            site.port, f"{large['path']}draw/", cookie=large["cookie"], fields={"after": 4}
        )
        assert drawn.status == 302
        bench.note(site, "The draw for 200, s", asyncio.get_running_loop().time() - began)

        event = await site.run("event_of", max(8, bench.scaled(120)), played=2, playing=True)
        tables = await site.seat(event["tables"])
        await play(tables, 2 * len(tables))
        await _watch(site, event, times=1)
        for _run in range(bench.runs):
            quiet = statistics.median(await steady_load(tables, rate=15, seconds=bench.scaled(5)))
            watching = asyncio.create_task(_watch(site, event, times=bench.scaled(10)))
            times = await steady_load(tables, rate=15, seconds=bench.scaled(20))
            await watching
            bench.note(site, "The quiet median, ms", 1000 * quiet)
            bench.note(site, "p99 against the quiet median", p99(times) / quiet)


async def _watch(site, event, times):
    for _time in range(times):
        for path, cookie in (f"{event['path']}tv/", ""), (event["path"], event["cookie"]):
            assert (await request(site.port, path, cookie=cookie)).status == 200
            await asyncio.sleep(1)
