"""The benchmarks are too long for the test suite, so this keeps their load in working order."""

import asyncio
import json

import pytest

from tests.benchmarks.cpu import play
from tests.benchmarks.floor import TEXT
from tests.benchmarks.pages import Page, request
from tests.benchmarks.sites import FLOOR, serving
from tests.servers import PATIENCE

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
    assert table.moves == 1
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


def test_a_page_joins_and_finds_its_way_back_after_a_restart():
    async def run():
        async with serving() as site:
            (server,), (room,) = site.servers, site.seed(1, people=1, started=False)
            page = await Page(server.port, room["code"]).open()
            await page.join("Bo")
            await asyncio.to_thread(server.restart)
            await asyncio.wait_for(page.live.wait(), PATIENCE)
            await page.close()
            return await request(server.port, f"{page.path}state.json", cookie=page.cookie)

    assert json.loads(asyncio.run(run()).text)["you"] == [1]
