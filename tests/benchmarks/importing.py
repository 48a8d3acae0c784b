"""What an import costs, and what it does to everybody else's moves."""

import asyncio
import json
import time
from datetime import date, timedelta

import httpx

from tests.benchmarks.cpu import play
from tests.benchmarks.latency import steady_load
from tests.benchmarks.pages import CSRF


async def importing(bench):
    """Importing results and records, beside other rooms' moves

    The results are of four players, and the records are Classic games of two. Twenty other rooms
    make 20 moves a second meanwhile. Memory is the most that the site had above what it began
    with, sampled each second. It is one run, of this code alone.
    """
    async with bench.sites() as (site, *_others):
        tables = await site.fill(bench.scaled(20))
        await play(tables, 2 * len(tables))
        owner = await site.run("person_with", 10)
        records = json.loads(await _send(site, owner, "GET", "book.json"))
        quiet = await steady_load(tables, rate=20, seconds=bench.scaled(10))
        bench.note(site, "The slowest move with no import, ms", 1000 * max(quiet))
        files = {f"{count:,} results": _results(bench.scaled(count)) for count in (500, 5000)}
        files |= {f"{n:,} records": _copies(records, bench.scaled(n)) for n in (100, 1000)}
        for name, text in files.items():
            room, form = await site.run("person_with", 0), {"sure": "on"}
            began, before, times, sizes = time.monotonic(), site.memory(), [], []
            sending = _send(site, room, "POST", "import/", data=form, files={"file": text.encode()})
            sent = asyncio.create_task(sending)
            while not sent.done():
                times += await steady_load(tables, rate=20, seconds=1)
                sizes.append(site.memory())
            sent.result()
            bench.note(site, f"{name}: the file, MB", len(text) / 1e6)
            bench.note(site, f"{name}: the import, s", time.monotonic() - began)
            bench.note(site, f"{name}: memory, MB", (max(sizes) - before) / 1e6)
            bench.note(site, f"{name}: the slowest move, ms", 1000 * max(times))


def _results(count):
    days = (date(2000, 1, 1) + timedelta(days=number) for number in range(count))
    return "Date,Ada,Bo,Cy,Di\n" + "".join(f"{day},10250,8400,6150,9000\n" for day in days)


def _copies(records, count):
    return json.dumps([records[n % len(records)] | {"id": f"copy{n}"} for n in range(count)])


async def _send(site, room, method, page, **body):
    sender = {
        "cookies": {"sessionid": room["cookie"], "csrftoken": CSRF},
        "headers": {"X-CSRFToken": CSRF},
    }
    async with httpx.AsyncClient(timeout=600, trust_env=False, **sender) as client:
        url = f"http://127.0.0.1:{site.port}{room['path']}{page}"
        reply = await client.request(method, url, **body)
    assert reply.status_code in (200, 302)
    return reply.text
