import pytest

from games.models import Person, Room
from games.rules.ruleset import PRESETS
from tests.support import Page, nothing_changes, refused, room_of, sees
from tests.visitor import Visitor


def test_a_name_is_all_it_takes_to_host_a_classic_room():
    ada = Visitor().create_room("  Ada   Lovelace ")
    room = room_of(ada)
    assert (room.ruleset, room.owner.name) == (PRESETS["classic"], "Ada Lovelace")
    assert (ada.state()["players"], ada.state()["you"]) == (["Ada Lovelace"], [0])


@pytest.mark.parametrize("preset", PRESETS)
def test_a_room_can_start_from_any_preset(preset):
    assert room_of(Visitor().create_room("Ada", preset=preset)).ruleset == PRESETS[preset]


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "Type a name"),
        ({"name": " \t "}, "Type a name"),
        ({"name": "\u200b\u3164\ufe0e"}, "Type a name"),
        ({"name": "x" * 25}, "24 characters at most. That one has 25."),
        ({"name": "Ada", "preset": "yahtzee"}, "There are no rules called “yahtzee”."),
        ({"name": "Ada", "bot": "hal"}, "There is no bot called “hal”."),
    ],
)
def test_a_bad_form_says_why_and_makes_nothing(client, fields, words):
    reply = client.post("/rooms/", fields)
    assert reply.status_code == 400
    assert words in Page(reply).alert
    assert not Room.objects.exists()
    assert not Person.objects.exists()


def test_a_second_room_belongs_to_the_same_person():
    Visitor().create_room("Ada").create_room("Mum")
    assert Person.objects.get().rooms.count() == 2


@pytest.mark.parametrize("fields", [{}, {"bot": "easy"}])
def test_a_form_that_is_sent_twice_makes_one_room(fields):
    ada = Visitor()
    fields = fields | {"once": Page(ada.client.get("/")).value("once")}
    first = ada.create_room("Ada", **fields).code
    with nothing_changes():
        assert ada.create_room("Ada", **fields).code == first


def test_a_fresh_form_a_changed_one_and_another_persons_each_make_a_room():
    ada = Visitor()
    once, fresh = (Page(ada.client.get("/")).value("once") for _ in range(2))
    ada.create_room("Ada", once=once).create_room("Ada", once=fresh)
    ada.create_room("Ada", once=once, preset="short")
    Visitor().create_room("Ada", once=once)
    assert Room.objects.count() == 4


def test_no_button_sends_both_a_bot_and_real_dice(client):
    kinds = ("bot", "real_dice", "keep_score")
    elements = Page(client.get("/")).elements
    assert {(tag, attrs["name"]) for tag, attrs in elements if attrs.get("name") in kinds} == {
        ("button", kind) for kind in kinds
    }


def test_every_preset_is_offered_and_a_refusal_keeps_the_choice(client):
    def presets(reply):
        radios = [attrs for _, attrs in Page(reply).elements if attrs.get("name") == "preset"]
        return [one["value"] for one in radios], [o["value"] for o in radios if "checked" in o]

    offered, chosen = presets(client.get("/"))
    assert (offered[0], set(offered), chosen) == ("classic", set(PRESETS), ["classic"])
    reply = client.post("/rooms/", {"preset": "tavern", "room_name": "Ours"})
    assert (presets(reply)[1], Page(reply).value("room_name")) == (["tavern"], "Ours")


def test_the_front_page_remembers_my_name():
    assert Page(Visitor().create_room("Ada").client.get("/")).value("name") == "Ada"


def test_a_game_against_the_computer_starts_at_once_and_needs_a_name(client):
    refusal = client.post("/rooms/", {"name": "", "bot": "perfect"})
    assert (refusal.status_code, "Type a name" in refusal.text) == (400, True)
    visitor = Visitor().create_room("Ada", bot="perfect", real_dice="on")
    assert sorted(visitor.state()["players"]) == ["Ada", "Oracle"]
    assert not room_of(visitor).playing.real_dice


def test_someone_known_plays_the_computer_under_their_own_name():
    ada = Visitor().create_room("Ada").create_room("", bot="easy")
    assert sorted(ada.state()["players"]) == ["Ada", "Pip"]


def test_the_host_is_present_before_their_browser_has_loaded_the_room(client):
    code = client.post("/rooms/", {"name": "Ada"}).url.split("/")[2]
    bo = Visitor(code).join("Bo")
    assert "Waiting for Ada to start" in sees(bo)
    refused(bo, "start", 403, "Only the host")


def test_my_rooms_take_no_more_queries_as_they_grow(playing, django_assert_max_num_queries):
    (ada,) = playing("Ada")
    with django_assert_max_num_queries(11) as queries:
        ada.client.get("/")
    for_one = len(queries)
    for _ in range(5):
        ada.create_room("Ada").does("start")
    with django_assert_max_num_queries(for_one):
        assert ada.client.get("/").text.count("Your turn") == 6
