"""The benchmarks are too long for the test suite, so this keeps their load in working order."""

import asyncio

import pytest

from tests.benchmarks.bench import Bench
from tests.benchmarks.cpu import play
from tests.benchmarks.floor import TEXT
from tests.benchmarks.history import disk, standings
from tests.benchmarks.latency import evening
from tests.benchmarks.restart import restart
from tests.benchmarks.sites import FLOOR, serving
from tests.servers import ROOT

pytestmark = pytest.mark.slow


def test_a_table_plays_legal_moves_through_one_game_and_into_the_next():
    async def run():
        async with serving() as site:
            [table] = await site.fill(1, rules={"target": 500, "opening": 0})
            while not table.over:
                await table.move()
            await play([table], 1)
            return (await table.request("GET", f"{table.url}state.json")).json(), table

    state, table = asyncio.run(run())
    assert table.read("data-moves") == "1"
    assert state["version"] == table.latest["version"]
    assert not state["over"]


def test_the_floor_answers_every_socket():
    async def run():
        async with serving(FLOOR) as site:
            [table] = await site.fill_floor()
            await table.move()
            return table

    table = asyncio.run(run())
    assert len(table.sockets) == 4
    assert table.latest["html"] in TEXT


@pytest.mark.parametrize("benchmark", [evening, restart, standings, disk])
def test_a_small_run_gives_figures(benchmark):
    bench = Bench({"this code": ROOT}, scale=0.02)
    asyncio.run(benchmark(bench))
    assert max(value for values in bench.figures.values() for value in values[ROOT]) > 0
