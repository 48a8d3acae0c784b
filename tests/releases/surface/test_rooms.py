import pytest

from games.rules import PRESETS
from tests.releases.surface.house_rules import HOUSE_RULES

pytestmark = pytest.mark.slow


def test_the_front_page_lists_my_rooms_and_finds_one_by_its_code(site, ada):
    assert ada.room in ada.page("/")
    assert site.browser().get(f"/?code={ada.code}").headers["Location"] == ada.room


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("/rules/", "Three pairs"),
        ("/healthz", "ok"),
        ("/practice/", "Practice"),
    ],
)
def test_a_page_for_anyone(site, path, text):
    assert text in site.browser().page(path)


def test_creating_a_room(site):
    record = site.browser().host("Eve", preset="short", real_dice="on").does("start").record()
    assert record["players"] == ["Eve"]
    assert record["rules"]["target"] == 5000
    assert record["real_dice"]


def test_playing_the_computer_at_once(site):
    assert sorted(site.browser().host("Eve", bot="easy").record()["players"]) == ["Eve", "Pip"]


def test_the_invite_link_takes_no_seat_and_each_name_takes_one(site, ada):
    bo = site.browser(ada.code)
    assert "Ada" in bo.page(bo.room)
    assert bo.names() == set()
    assert bo.does("join", name="Bo").does("join", name="Cy").names() == {"Bo", "Cy"}


def test_choosing_a_preset(ada):
    rules = ada.does("rules", preset="farkle").does("start").record()["rules"]
    assert rules == vars(PRESETS["farkle"]) | {"combinations": []}


def test_house_rules(ada, bo):
    rules = ada.does("rules", **HOUSE_RULES).does("start").record()["rules"]
    assert rules.items() >= HOUSE_RULES.items()


def test_naming_a_room_and_filling_its_seats(site, ada):
    ada.does("name", room_name="Sunday").does("add", names="Bo, Cy\nDi")
    order = [ada.seat(name) for name in ("Di", "Cy", "Bo", "Ada")]
    ada.does("seating", seat=order, starter=order[1]).does("head-start", seat=order[1], points=500)
    state = ada.does("start").state()
    assert (state["players"], state["scores"]) == (["Cy", "Bo", "Ada", "Di"], [500, 0, 0, 0])
    for path in (ada.room, f"{ada.room}tv/"):
        assert "Sunday" in site.browser().page(path)


def test_a_room_that_is_asked_for_twice_is_made_once(site):
    eve = site.browser()
    codes = {eve.host("Eve", keep_score="on", once="x").code for _ in range(2)}
    assert (len(codes), eve.state()["players"]) == (1, [])


def test_a_game_over_days_and_a_nudge(site, ada, bo):
    site.dice.will_roll("61")
    ada.does("pace", pace="unhurried", turn_limit=3).does("start")
    assert [bo.post("nudge").status_code for _ in range(2)] == [302, 409]


def test_hurrying_a_slow_bot(site):
    site.dice.will_roll("16")
    eve = site.browser().host("Eve", bot="easy").does("speed", speed="relaxed").does("hurry")
    assert eve.state()["to_move"] in eve.state()["you"] or eve.state()["over"]


def test_the_daily_is_played_as_a_room_is(site):
    eve = site.browser()
    eve.at(eve.submit("/daily/", name="Eve").headers["Location"].split("/")[2])
    assert eve.moves("roll").state()["players"] == ["Eve"]


def test_a_seats_link_and_a_key(site, ada):
    gran = site.browser(ada.code)
    link = ada.does("join", name="Gran").asks_for(f"{ada.room}seat-link/", seat=ada.seat("Gran"))
    assert gran.sends(link).names() == {"Gran"}
    assert site.browser(ada.code).sends(gran.asks_for("/me/key/")).names() == {"Gran"}
