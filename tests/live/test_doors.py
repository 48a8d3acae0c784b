"""Work waits its turn, is refused early, and is dropped once nobody waits for it."""

import asyncio
import json
from collections import Counter

import pytest
from django import urls

from games.live import doors
from games.live.doors import CROWD, Doors
from games.web.doors import Door
from tenk_site.urls import urlpatterns as site_urls

pytestmark = pytest.mark.urls(__name__)
urlpatterns = [
    urls.path("page/", lambda request: None),
    urls.path("stats/", Door.SLOW(lambda request: None)),
    urls.path("poll.json", Door.POLLS(lambda request: None)),
    *site_urls,  # for the links on a refusal's page
]


class Site:
    """Behind the doors, each request or handshake takes until it is let go."""

    def __init__(self):
        self.doors, self.begun, self.held = Doors(self._work), [], asyncio.Event()

    async def knock(self, path, kind="http"):
        """Returns what is sent to the client, and the queue of what it says."""
        sent, said = [], asyncio.Queue()
        said.put_nowait({"type": "http.request" if kind == "http" else "websocket.connect"})
        scope = {"type": kind, "method": "GET", "path": path, "query_string": b"", "headers": []}

        async def send(message):
            sent.append(message)

        self.task = asyncio.create_task(self.doors(scope, said.get, send))
        await settle()
        return sent, said

    async def _work(self, scope, receive, _send):
        await receive()
        self.begun.append(scope["path"])
        await self.held.wait()
        if scope["type"] == "websocket":
            await receive()


async def settle():
    for _ in range(50):
        await asyncio.sleep(0)


def run(scene):
    return lambda: asyncio.run(scene(Site()))


@run
async def test_a_handshake_whose_client_has_gone_costs_nothing(site):
    knocks = [await site.knock(f"/ws/{number}", "websocket") for number in range(3)]
    knocks[1][1].put_nowait({"type": "websocket.disconnect"})
    await settle()
    assert site.begun == ["/ws/0"]
    site.held.set()
    await settle()
    assert site.begun == ["/ws/0", "/ws/2"]


@run
async def test_a_full_door_holds_up_nobody_at_another(site):
    for path in ["/stats/"] * (Door.SLOW.width + 1) + ["/page/"] * (Door.PAGES.width + 1):
        await site.knock(path)
    await site.knock("/static/a.css")
    assert Counter(site.begun) == {
        "/stats/": Door.SLOW.width,
        "/page/": Door.PAGES.width,
        "/static/a.css": 1,
    }
    before = len(site.begun)
    site.held.set()
    await settle()
    assert site.begun[before:] == ["/stats/", "/page/"]


@run
async def test_a_poll_is_turned_away_while_a_crowd_of_sockets_waits(site):
    for _ in range(Door.SOCKETS.width + CROWD + 1):
        await site.knock("/ws/", "websocket")
    (start, body), _ = await site.knock("/poll.json")
    assert (start["status"], dict(start["headers"])[b"Retry-After"]) == (503, b"3")
    assert "very busy" in json.loads(body["body"])["error"]


@pytest.mark.parametrize(
    ("waiting", "patience"), [(Door.SLOW.most_waiting + 1, 60), (1, 0)], ids=["full", "too long"]
)
def test_a_queue_has_its_limits(monkeypatch, waiting, patience):
    monkeypatch.setattr(doors, "PATIENCE", patience)

    async def scene():
        site = Site()
        replies = [(await site.knock("/stats/"))[0] for _ in range(Door.SLOW.width + waiting)]
        return [reply[0]["status"] for reply in replies if reply], replies[-1][1]["body"]

    statuses, page = asyncio.run(scene())
    assert statuses == [503]
    assert b"very busy" in page
