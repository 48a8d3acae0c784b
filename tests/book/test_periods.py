from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from games.book.periods import read_period
from tests.support import sees, start, win

HOUR = 3600


@pytest.mark.parametrize(
    ("period", "now", "since"),
    [
        ("tonight", "2030-03-09T23:00-05:00", "2030-03-09T06:00-05:00"),
        ("tonight", "2030-03-10T05:59-04:00", "2030-03-09T06:00-05:00"),  # the clocks went forward
        ("tonight", "2030-03-10T06:00-04:00", "2030-03-10T06:00-04:00"),
        ("month", "2030-03-31T23:00-04:00", "2030-03-01T00:00-05:00"),
        ("2029", "2030-03-31T23:00-04:00", "2029-01-01T00:00-05:00"),
    ],
)
def test_a_period_starts_by_the_readers_clock(period, now, since):
    moment = datetime.fromisoformat(now).astimezone(UTC)
    found = read_period(period, moment, ZoneInfo("America/New_York")).start
    assert found == datetime.fromisoformat(since)


def test_standings_count_the_games_that_ended_in_the_period(seated, script):
    ada, _ = seated("Ada", "Bo", preset="tavern")
    for hours in (31 * 24, 24, 13):  # at noon on 1 January, 1 and 2 February; it is then 01:00
        start(script, ada)
        win(script, ada)
        script.advance(hours * HOUR)
    path = f"{ada.url}standings/?period="
    for period, games in [("tonight", 1), ("month", 2), ("all", 3), ("", 3)]:
        text = sees(ada, path + period)
        assert f"Ada {games} of {games}" in text
        assert ("Most wins in a row" in text) == (games > 1)
    ada.client.cookies["tenk_zone"] = "Asia/Tokyo"
    assert "No game has ended tonight" in sees(ada, f"{path}tonight")
    assert ada.client.get(f"{path}never").status_code == 400
