"""The server's CPU time for a move. A machine's speed drifts, so loads take turns in slices."""

import asyncio
import time
from dataclasses import dataclass
from itertools import cycle

from tests.benchmarks.report import figure
from tests.benchmarks.sites import FLOOR, serving

SLICES = 20
SLICE = 100  # moves
REST = 20  # seconds


async def move():
    """Server CPU for a move, socket to sockets

    Four sockets to a room make random legal moves back to back, each committed to disk before it
    is pushed. The floor is a stock Channels consumer that sends 3 KB of fixed text to four
    sockets, under the same Daphne and layer. Each load has its turn in 20 slices of 100 moves.
    With 500 rooms, the moves go round all of them, and every socket sends its heartbeat.
    """
    async with serving(FLOOR) as bare, serving() as quiet, serving() as busy:
        crowd = Load(busy, await busy.fill(500))
        floor, one, hinted, many = await alternate(
            Load(bare, await bare.fill_floor()),
            Load(quiet, await quiet.fill(1)),
            Load(quiet, await quiet.fill(1, rules={}, hints=True)),
            crowd,
        )
        before = busy.cpu()
        await asyncio.sleep(REST)
        resting = (busy.cpu() - before) / REST
    figure("The floor", floor, "ms")
    figure("A move, one room", one, "ms")
    figure("A move, one room, with hints", hinted, "ms")
    figure("A move, 500 rooms", many, "ms")
    figure("One room against the floor", one / floor, "×", goal=3)
    figure("With hints against the floor", hinted / floor, "×", goal=3)
    figure("500 rooms against one", many / one, "×", goal=1.2)
    figure("Share of one core for 500 rooms with no moves", 100 * resting, "%")
    for_moves = 1 - resting * crowd.elapsed / crowd.seconds
    figure("500 rooms against one, without that share", for_moves * many / one, "×")


async def length():
    """Server CPU for move 1,000 of a game, against move 10

    One server holds 100 new games and ten that have had 950 moves. It plays moves 6 to 15 of the
    first kind and 951 to 1,050 of the second, in ten alternating slices of 100 moves each.
    """
    async with serving() as site:
        new, old = await site.fill(100), await site.fill(10)
        for table in site.tables:
            table.bank_chance = 0.05  # so that no game is won before its move 1,050
        await play(new, 5 * len(new))
        await play(old, 950 * len(old))
        early, late = await alternate(Load(site, new), Load(site, old), slices=10, warm=False)
        assert all(table.moves == 1050 for table in old)
    figure("Move 10", early, "ms")
    figure("Move 1,000", late, "ms")
    figure("Move 1,000 against move 10", late / early, "×", goal=1.2)


@dataclass
class Load:
    site: object
    tables: list
    seconds: float = 0  # of CPU
    elapsed: float = 0

    def __post_init__(self):
        self.turns = cycle(self.tables)

    async def slice(self):
        before, started = self.site.cpu(), time.perf_counter()
        await play(self.turns, SLICE)
        self.elapsed += time.perf_counter() - started
        self.seconds += self.site.cpu() - before


async def alternate(*loads, slices=SLICES, warm=True):
    """Each load's milliseconds of CPU for a move."""
    for load in loads if warm else ():
        await play(load.tables, max(SLICE, len(load.tables)))
    for _ in range(slices):
        for load in loads:
            await load.slice()
    return [1000 * load.seconds / (slices * SLICE) for load in loads]


async def play(tables, moves):
    for _, table in zip(range(moves), cycle(tables)):
        await table.move()
