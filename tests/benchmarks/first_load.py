import asyncio
from contextlib import suppress

from playwright.async_api import async_playwright

from tests.benchmarks.cpu import play
from tests.browser import chromium


async def first_load(bench):
    """First load of the room page

    Chromium with an empty cache opens a game after 40 moves, as its host, through a relay that
    counts every byte both ways: headers, page, styles, scripts, icon, and the socket with its
    first table. Browsers take Brotli over HTTPS and on loopback, but only gzip on a home network.
    It is one run.
    """
    if not chromium.find():
        print("  Not measured: Chromium is not installed.")
        return
    async with bench.sites() as sites:
        for site in sites:
            [table] = await site.fill(1)
            await play([table], 40)
            for name, brotli in (("With Brotli, KB", True), ("With gzip, KB", False)):
                relay = Relay(site.port, brotli=brotli)
                async with await asyncio.start_server(relay.connect, "127.0.0.1", 0) as listener:
                    await _visit(f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}", table)
                bench.note(site, name, relay.bytes / 1000)


async def _visit(origin, table):
    async with async_playwright() as playwright:
        browser = await chromium.launch(playwright)
        page = await browser.new_page(viewport=chromium.PHONE)
        await page.context.add_cookies([{"name": "sessionid", "value": table.host, "url": origin}])
        async with page.expect_websocket():
            await page.goto(f"{origin}/r/{table.code}/", wait_until="networkidle")
        await asyncio.sleep(2)
        await browser.close()


class Relay:
    def __init__(self, port, *, brotli):
        self.port, self.brotli, self.bytes = port, brotli, 0

    async def connect(self, from_browser, to_browser):
        from_site, to_site = await asyncio.open_connection("127.0.0.1", self.port)
        await asyncio.gather(self._copy(from_browser, to_site), self._copy(from_site, to_browser))

    async def _copy(self, reader, writer):
        with suppress(ConnectionError):
            while data := await reader.read(2**16):
                if not self.brotli:
                    data = data.replace(b"gzip, deflate, br, zstd", b"gzip, deflate")
                self.bytes += len(data)
                writer.write(data)
        writer.close()
