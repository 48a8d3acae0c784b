import asyncio

from tests.benchmarks.report import figure
from tests.benchmarks.sites import serving

ROOMS = 1000
SETTLE = 12  # seconds: every socket has sent a heartbeat, and every closed one has been reaped


async def memory():
    """Memory for an idle socket

    The growth of the server's resident memory as 4,000 signed-in sockets join 1,000 games. They
    are then closed and opened again, twice: memory that is reused adds nothing the next time.
    """
    async with serving() as site:
        first, *rooms = await asyncio.to_thread(site.seed, ROOMS + 1)
        await site.seat([first])  # so that loading code and templates is not counted
        sizes = [site.memory()]
        for _ in range(3):
            await site.seat(rooms)
            await asyncio.sleep(SETTLE)
            sizes.append(site.memory())
            await site.empty()
            await asyncio.sleep(SETTLE)
    opened, again, third = ((size - sizes[0]) / (4 * ROOMS) / 1000 for size in sizes[1:])
    figure("The server with one room", sizes[0] / 1e6, "MB")
    figure("A socket, at 4,000", opened, "KB", goal=50)
    figure("Added for each by the second 4,000", again - opened, "KB")
    figure("Added for each by the third 4,000", third - again, "KB")
