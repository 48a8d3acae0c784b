import asyncio
import time

from tests.benchmarks.bench import for_each
from tests.benchmarks.pages import pages_of

DOWN = 2  # seconds, by when the pages retry at their slowest


async def restart(bench):
    """A restart with 1,000 pages open

    The pages, four to a game, open their sockets one after another. The server is then killed,
    and started again two seconds later. The pages retry and poll as real ones do, and their time
    counts from when it listens.
    """

    async def prepare(site):
        return site, await site.seed(bench.scaled(250))

    async with bench.sites() as sites:
        for site, rooms in bench.turns(await for_each(sites, prepare)):
            (server,) = site.servers
            pages = [page for room in rooms for page in pages_of(site, room)]
            started = time.perf_counter()
            for page in pages:
                await page.go_live()
            in_order = time.perf_counter() - started
            server.kill()
            await asyncio.sleep(DOWN)
            server.launch()
            await _listening(site.port)
            started = time.perf_counter()
            await asyncio.gather(*(page.live.wait() for page in pages))
            back = time.perf_counter() - started
            await asyncio.gather(*(page.close() for page in pages))
            bench.note(site, "Opened in order, s", in_order)
            bench.note(site, "Back after the restart, s", back)
            bench.note(site, "Back against in order", back / in_order)
            await site.comes_to_rest()


async def _listening(port):
    while True:
        try:
            _reader, writer = await asyncio.open_connection("127.0.0.1", port)
        except OSError:
            await asyncio.sleep(0.02)
        else:
            return writer.close()
