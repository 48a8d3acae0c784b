"""A busy evening: restarts, arrivals and readers, with clients that behave as the page does."""

import asyncio
import statistics
import time
from itertools import cycle

from tests.benchmarks.cpu import Load, alternate, play
from tests.benchmarks.latency import steady_load
from tests.benchmarks.pages import Page, request
from tests.benchmarks.report import figure
from tests.benchmarks.sites import serving

ROOMS, RATE, SECONDS = 200, 40, 30


async def restart():
    """A restart with pages open

    Pages, four to a game, open their sockets one after another. The server is then killed, and
    started again five seconds later. The time back counts from when it listens, and for 20 pages
    from when its process starts.
    """
    for count in (1000, 20):
        async with serving() as site:
            (server,) = site.servers
            rooms = await asyncio.to_thread(site.seed, count // 4)
            pages = [page for room in rooms for page in _pages_of(site, room)]
            started = time.perf_counter()
            for page in pages:
                await page.go_live()
            in_order = time.perf_counter() - started
            server.kill()
            await asyncio.sleep(5)
            launched = time.perf_counter()
            server.launch()
            await _listening(server.port)
            listening = time.perf_counter()
            await asyncio.gather(*(page.live.wait() for page in pages))
            back = time.perf_counter()
            await asyncio.gather(*(page.close() for page in pages))
        if count == 20:
            figure("20 pages, from the start of the process", back - launched, "s", goal=5)
        else:
            figure("1,000 pages, opened in order", in_order, "s")
            figure("1,000 pages, back after the restart", back - listening, "s")
            figure("Back against in order", (back - listening) / in_order, "×", goal=2)


async def watchers():
    """200 watchers arrive in one room

    Over 30 seconds each loads the room's page and opens its socket, while 200 other rooms make
    40 moves a second.
    """
    async with serving() as site:
        tables, quiet = await _quiet_rooms(site)
        (watched,) = await site.fill(1)
        pages = [Page(site.servers[0].port, watched.code) for _ in range(200)]
        arriving = asyncio.create_task(_spread(SECONDS, [page.open() for page in pages]))
        _report(await steady_load(tables, rate=RATE, seconds=SECONDS), quiet)
        await arriving
        await asyncio.gather(*(page.close() for page in pages))


async def joins():
    """36 guests join four rooms in 12 seconds

    Each opens the link, and a second later joins. A join lasts from that post until the next page
    has its socket. Everyone already there fetches the page again. A lone join is into a room
    that holds only its host.
    """
    async with serving() as site:
        rooms = await asyncio.to_thread(site.seed, 14, people=1, started=False)
        pages = [await page.open() for room in rooms for page in _pages_of(site, room)]

        async def guest(room, name):
            pages.append(page := await Page(site.servers[0].port, room["code"]).open())
            await asyncio.sleep(1)
            return await page.join(name)

        lone = statistics.median([await guest(room, "Lone") for room in rooms[4:]])
        guests = zip(cycle(rooms[:4]), (f"Guest {number}" for number in range(36)), strict=False)
        cpu, started = site.cpu(), time.perf_counter()
        times = await _spread(12, [guest(*one) for one in guests])
        share = (site.cpu() - cpu) / (time.perf_counter() - started)
        await asyncio.gather(*(page.close() for page in pages))
    figure("A lone join", 1000 * lone, "ms")
    figure("Share of one core", 100 * share, "%")
    figure("The median join against a lone one", statistics.median(times) / lone, "×", goal=3)
    figure("The slowest against a lone one", max(times) / lone, "×")


async def evening():
    """Hints, bots, reviews and a download

    200 rooms make 40 moves a second, and someone downloads 500 games as CSV, twice. Then for 30
    seconds a third of the moves are in rooms with hints, 20 more rooms of bots play on, and every
    2 seconds that person opens their statistics and a game whose review is yet to be made.
    """
    async with serving() as site:
        port = site.servers[0].port
        reader = await asyncio.to_thread(site.run, "history_of", 500)
        tables, quiet = await _quiet_rooms(site)
        for name in ("first", "second"):
            download = request(port, "/games/all.csv", cookie=reader["cookie"], patience=300)
            started, downloading, times = time.perf_counter(), asyncio.create_task(download), []
            while not downloading.done():
                times += await steady_load(tables, rate=RATE, seconds=0.25)
            assert (await downloading).text.count("\n") > 5000
            figure(f"The {name} download, for each game", 2 * (time.perf_counter() - started), "ms")
            figure("  The median move against quiet", statistics.median(times) / quiet, "×", goal=2)

        hinted = await site.fill(ROOMS // 2, rules={}, hints=True)
        await play(hinted, len(hinted))
        with_bots = await asyncio.to_thread(site.seed, 20, rules={}, people=0, bots=3)
        pages = [await page.open() for room in with_bots for page in _pages_of(site, room)]
        paths = [path for game in reader["games"][:15] for path in (game, "/games/statistics/")]
        reads = [request(port, path, cookie=reader["cookie"]) for path in paths]
        reading = asyncio.create_task(_spread(SECONDS, reads))
        _report(await steady_load(tables[:140] + hinted[:70], rate=RATE, seconds=SECONDS), quiet)
        assert {reply.status for reply in await reading} == {200}
        await asyncio.gather(*(page.close() for page in pages))


async def sockets():
    """Opening and closing a socket

    The server's CPU as 1,000 players of 250 games open their sockets and close them again, and as
    it then notices that they have gone, against that of a move.
    """
    async with serving() as site:
        (move,) = await alternate(Load(site, await site.fill(1)), slices=10)
        rooms = await asyncio.to_thread(site.seed, 250)
        pages = [page for room in rooms for page in _pages_of(site, room)]
        before = site.cpu()
        for page in pages:
            await page.go_live()
        for page in pages:
            await page.close()
        await asyncio.sleep(4)
        each = 1000 * (site.cpu() - before) / len(pages)
    figure("A socket", each, "ms")
    figure("A socket against a move", each / move, "×", goal=2)


async def _quiet_rooms(site):
    tables = await site.fill(ROOMS)
    await play(tables, 2 * ROOMS)
    quiet = statistics.median(await steady_load(tables, rate=RATE, seconds=10))
    figure("The quiet median", 1000 * quiet, "ms")
    return tables, quiet


def _report(times, quiet):
    p99 = statistics.quantiles(times, n=100)[-1]
    figure("Median", 1000 * statistics.median(times), "ms")
    figure("p99", 1000 * p99, "ms")
    figure("Slowest", 1000 * max(times), "ms")
    figure("p99 against the quiet median", p99 / quiet, "×", goal=5)


def _pages_of(site, room):
    return [Page(site.servers[0].port, room["code"], one) for one in room["sessions"].values()]


async def _spread(seconds, jobs):
    """Start each in its turn, whether or not the earlier ones have ended."""
    tasks = []
    for job in jobs:
        tasks.append(asyncio.create_task(job))
        await asyncio.sleep(seconds / len(jobs))
    return await asyncio.gather(*tasks)


async def _listening(port):
    while True:
        try:
            _reader, writer = await asyncio.open_connection("127.0.0.1", port)
        except OSError:
            await asyncio.sleep(0.02)
        else:
            return writer.close()
