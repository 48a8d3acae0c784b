import re

import pytest

from games.rules import PRESETS
from tests.releases.surface.claims import holds

# No value is the default, so a field that is not read shows.
HOUSE_RULES = {
    "three_ones": 300,
    "more_of_a_kind": "add",
    "three_pairs": 750,
    "four_and_pair": 800,
    "two_triplets": 2500,
    "straight": 2000,
    "low_straight": 600,
    "high_straight": 650,
    "target": 3000,
    "opening": 350,
    "opening_in": "turn",
    "minimum_bank": 200,
    "must_roll_hot_dice": True,
    "finish": "exact_retry",
    "six_of_a_kind_wins": True,
    "farkle_call": True,
    "three_farkles_penalty": 500,
    "piggyback": True,
}


@holds("/ code")
def test_the_front_page_lists_my_rooms_and_finds_one_by_its_code(site, ada):
    assert ada.room in ada.page("/")
    assert site.browser().get(f"/?code={ada.code}").headers["Location"] == ada.room


@holds("/rules/", "/healthz", "/robots.txt", "/manifest.webmanifest")
@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("/rules/", "Three pairs"),
        ("/healthz", "ok"),
        ("/robots.txt", "User-agent"),
        ("/manifest.webmanifest", '"start_url"'),
    ],
)
def test_a_page_for_anyone(site, path, text):
    assert text in site.browser().page(path)


@holds("/rooms/ name preset real_dice", "/r/<code>/start/")
def test_creating_a_room(site):
    record = site.browser().host("Eve", preset="short", real_dice="on").does("start").record()
    assert record["players"] == ["Eve"]
    assert record["rules"]["target"] == 5000
    assert record["real_dice"]


@holds("/rooms/ bot")
def test_playing_the_computer_at_once(site):
    assert sorted(site.browser().host("Eve", bot="easy").record()["players"]) == ["Eve", "Pip"]


@holds("/r/<code>/", "/r/<code>/join/ name", "/r/<code>/state.json")
def test_the_invite_link_takes_no_seat_and_each_name_takes_one(site, ada):
    bo = site.browser(ada.code)
    assert "Ada" in bo.page(bo.room)
    assert bo.names() == set()
    assert bo.does("join", name="Bo").does("join", name="Cy").names() == {"Bo", "Cy"}


@holds("(elsewhere) panel")
def test_a_link_opens_a_panel(ada):
    opened = re.compile(r"<dialog[^>]*\sopen\b")
    assert opened.search(ada.page(f"{ada.room}?panel=people"))
    assert not opened.search(ada.page(ada.room))


@holds("/r/<code>/poll.json")
def test_a_poll_brings_the_table_only_when_it_has_changed(ada):
    reply = ada.poll()
    assert "Ada" in reply["html"]
    assert "html" not in ada.get(f"{ada.room}poll.json?version={reply['version']}").json()


@holds("/r/<code>/say/ text")
def test_chat(ada, bo):
    ada.does("say", text="Shall we begin")
    assert "Shall we begin" in bo.page(bo.room)


@holds("/r/<code>/rename/ name seat", "/r/<code>/leave/ seat")
def test_renaming_and_leaving_one_of_two_seats(ada):
    second = ada.does("join", name="Cy").seat("Cy")
    assert ada.does("rename", seat=second, name="Di").names() == {"Ada", "Di"}
    assert ada.does("leave", seat=second).names() == {"Ada"}


@holds("/r/<code>/bot/ strength")
def test_adding_bots(ada):
    for strength in ("easy", "steady", "perfect"):
        ada.does("bot", strength=strength)
    assert ada.state()["players"] == ["Ada", "Pip", "Tally", "Oracle"]


@holds("/r/<code>/remove/ seat")
def test_removing_someone(ada, bo):
    assert ada.does("remove", seat=ada.seat("Bo")).state()["players"] == ["Ada"]


@holds("/r/<code>/hand-over/ seat")
def test_handing_over(ada, bo):
    ada.does("hand-over", seat=ada.seat("Bo"))
    assert [each.post("lock").status_code for each in (ada, bo)] == [403, 302]


@holds("/r/<code>/give-back/ seat to")
def test_giving_a_seat_back(site, ada, bo):
    site.clock.advance(minutes=5)
    phone = site.browser(ada.code).does("join", name="Bo again")
    ada.does("give-back", seat=ada.seat("Bo"), to=ada.seat("Bo again"))
    assert (phone.names(), bo.names()) == ({"Bo"}, set())


@holds("/r/<code>/lock/ locked")
def test_locking_and_unlocking(site, ada):
    ada.does("lock", locked="on")
    assert site.browser(ada.code).post("join", name="Bo").status_code == 403
    ada.does("lock")
    assert site.browser(ada.code).does("join", name="Bo").names() == {"Bo"}


@holds("/r/<code>/new-link/")
def test_replacing_the_link(site, ada):
    old, new = ada.room, ada.does("new-link").room
    assert [site.browser().get(link).status_code for link in (old, new)] == [404, 200]


@holds("/r/<code>/rules/ preset")
def test_choosing_a_preset(ada):
    rules = ada.does("rules", preset="farkle").does("start").record()["rules"]
    assert rules == vars(PRESETS["farkle"]) | {"combinations": []}


@holds("/r/<code>/rules/ " + " ".join(HOUSE_RULES))
def test_house_rules(ada, bo):
    rules = ada.does("rules", **HOUSE_RULES).does("start").record()["rules"]
    assert rules.items() >= HOUSE_RULES.items()


@holds("/r/<code>/options/ hints random_start real_dice")
@pytest.mark.parametrize(
    ("option", "key"),
    [
        ({"hints": "True"}, "hints"),
        ({"real_dice": "on"}, "real_dice"),
        ({"random_start": "on"}, "roll_off"),
    ],
)
def test_an_option_changes_the_next_game(ada, bo, option, key):
    usual = ada.does("start").record()
    chosen = ada.does("end").does("options", **option).does("start").record()
    assert bool(chosen[key]) != bool(usual[key])
