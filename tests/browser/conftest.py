"""Real Chromium against real Daphne. A script error fails the test, which keeps screenshots."""

import re
import time
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser import chromium, scenes
from tests.browser.backstage import beside
from tests.browser.player import Player
from tests.scripted import Script
from tests.servers import ROOT, Server

PATIENCE = 20_000  # milliseconds; only a failing test waits this long
# The browser's own reports of a refused request or a lost connection are no script errors.
NETWORK = re.compile("Failed to load resource|WebSocket (connection|is already)")

expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="package")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), settings="tests.scripted_settings") as running:
        yield running


@pytest.fixture(scope="package")
def backstage(server):
    with beside(server) as call:
        yield call


@pytest.fixture(scope="package")
def browser():
    if not chromium.find():
        pytest.skip("the browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def script(server):
    """The server's dice and clock. Its clock only ever moves on."""
    script = Script(server.data_dir)
    script.forget_rolls()
    return script


@pytest.fixture
def new_player(browser, server, request):
    """`ada = new_player()`: a browser of its own, phone-sized unless told otherwise."""
    contexts, errors = [], []

    def note(message):
        if message.type == "error" and not NETWORK.search(message.text):
            errors.append(message.text)

    def open_browser(cookies=None, **options):
        defaults = {"viewport": chromium.PHONE, "reduced_motion": "reduce", "locale": "en-GB"}
        context = browser.new_context(base_url=server.url, **defaults | options)
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: errors.append(str(error.error)))
        context.on("console", note)
        for name, value in (cookies or {}).items():
            context.add_cookies([{"name": name, "value": value, "url": server.url}])
        contexts.append(context)
        return Player(context.new_page())

    failures, logged = request.session.testsfailed, len(server.log)
    yield open_browser
    for number, page in enumerate(page for context in contexts for page in context.pages):
        if errors or request.session.testsfailed > failures:
            page.screenshot(path=Path(ROOT, "test-results", f"{request.node.name}-{number}.png"))
    for context in contexts:
        context.close()
    assert not errors
    assert "Traceback" not in server.log[logged:]


@pytest.fixture
def lobby(new_player, backstage):
    """`ada, bo = lobby("Ada", "Bo")`: each in a browser of their own; the first is the host."""

    def gather(*names, preset="classic", sharing=(), started=False, real_dice=False, **options):
        room = {"rules": {"preset": preset}, "sharing": sharing, "real_dice": real_dice}
        path, jars = backstage(scenes.room_for, names, started=started, **room)
        return [new_player(cookies, **options).enter(path) for cookies in jars]

    return gather


@pytest.fixture
def table(lobby, script):
    """The same, with the game started and the first of them to roll."""

    def start(*names, **options):
        script.first_seat_starts(len(names) + len(options.get("sharing", ())))
        return lobby(*names, started=True, **options)

    return start


@pytest.fixture
def invited(new_player):
    """The same as `lobby`, but by way of the front page and the invite link."""

    def gather(*names, preset="classic", **options):
        host = new_player(**options).create_room(names[0], preset)
        return [host, *(new_player(**options).join(host.link, name) for name in names[1:])]

    return gather


@pytest.fixture
def misses(backstage, script):
    """`misses(bo, "Ada", "Ada is away.")`: time passes until Bo's page says that Ada has gone.

    A page counts for 3 seconds more if its socket was its last word, and 30 if a request was.
    """

    def wait(witness, name, text):
        deadline = time.monotonic() + PATIENCE / 1000
        while not witness.text(text).is_visible() and time.monotonic() < deadline:
            if backstage(scenes.is_here, name):
                script.advance(2)
            witness.page.wait_for_timeout(100)
        witness.sees(text)

    return wait
