from datetime import UTC, datetime

import pytest


@pytest.fixture
def at(db, script):
    """`at("03-10 23:59")` stops the clock then, in UTC."""

    def set_clock(moment):
        wanted = datetime.fromisoformat(f"2031-{moment}").replace(tzinfo=UTC)
        script.advance((wanted - script.now()).total_seconds())

    with script.clock_stopped():
        set_clock("03-10 12:00")
        yield set_clock
