"""Each screen has one main button, and few controls."""

import pytest

from tests.history.games import play
from tests.languages.tour import Tour
from tests.screens.stills import screen
from tests.support import room_of

pytestmark = pytest.mark.slow

WIDTH, HEIGHT = 390, 844
MOST = {
    "front page": 12,
    "lobby alone": 10,
    "lobby as host": 10,
    "lobby as guest": 10,
    "keeping score": 10,
    "keeping score for four": 10,
    "won": 8,
    "lost": 8,
    "won alone 0": 8,
    "pad result": 8,
}
SHOWN = """(within) => [...document.querySelectorAll(within)]
    .filter((one) => one.checkVisibility() && one.offsetWidth > 1)
    .filter((one) => !one.closest(".bar, .languages, .chart, .sheet"))
    .map((one) => one.innerText.trim() || one.name || one.id)"""
CONTROLS = ":is(a, button, summary, input, select, textarea)"
GOLD = """() => [...document.querySelectorAll("button, .button, .go")].filter((one) =>
    one.checkVisibility() && getComputedStyle(one).backgroundColor == "rgb(244, 191, 69)"
).map((one) => one.innerText.trim())"""


def test_each_screen_is_within_its_count(db, script, library):
    tour = Tour("en", script, ("Ada", "Bo", "Cyd", "Di"))
    ada, *_others = tour.room(3, preset="basic")
    long_game = play(room_of(ada), 1)
    assert long_game.state.turns > 3 * 16
    tour.see("a long game", ada, long_game.get_absolute_url())
    pages = tour.take()
    with screen(WIDTH, HEIGHT) as show:
        shown = {name: show(pages[name]).evaluate(SHOWN, CONTROLS) for name in MOST}
        assert {name: found for name, found in shown.items() if len(found) > MOST[name]} == {}
        main = {name: show(pages[name]).evaluate(GOLD) for name in [*MOST, "back to the game"]}
        assert main["lobby alone"] == ["Copy"] and main["lobby as host"] == ["Start the game"]
        assert [name for name, found in main.items() if len(found) > 1] == []
        assert show(pages["back to the game"]).locator(".go").first.bounding_box()["y"] < 300
        people = show(pages["sheet people"]).evaluate(SHOWN, f".members {CONTROLS}")
        assert len(people) == 4
        for name in ("review", "a long game"):
            assert show(pages[name]).evaluate("document.body.scrollHeight") <= 3 * HEIGHT
