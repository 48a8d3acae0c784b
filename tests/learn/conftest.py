from datetime import UTC, datetime

import pytest

from games.rules.choices import choices
from tests.history.conftest import library  # noqa: F401
from tests.support import room_of
from tests.visitor import Visitor


@pytest.fixture
def at(db, script):
    """`at("03-10 23:59")` stops the clock then, in UTC."""

    def set_clock(moment):
        wanted = datetime.fromisoformat(f"2031-{moment}").replace(tzinfo=UTC)
        script.advance((wanted - script.now()).total_seconds())

    with script.clock_stopped():
        set_clock("03-10 12:00")
        yield set_clock


def begin(name="", visitor=None, zone=None):
    visitor = visitor or Visitor()
    if zone:
        visitor.client.cookies["tenk_zone"] = zone
    reply = visitor.client.post("/daily/", {"name": name})
    assert reply.status_code == 302
    visitor.code = reply.url.split("/")[2]
    return visitor


def finish(visitor, enough=0):
    """Keep the most points, and bank once they are `enough`."""
    while game := (room := room_of(visitor)).playing:
        best = next(iter(choices(game.state)), None)
        do = "bank" if best and game.state.turn.points + best.points >= enough else "roll"
        visitor.does("move", do=do, keep=best.keep if best else [], version=room.version)
    return room.game
