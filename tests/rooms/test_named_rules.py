"""A family names its rules, finds them again, and sends them as a link."""

import json
import zlib

import pytest
from django.utils.http import urlsafe_base64_encode

from games.models import KeptRules, Person, Room
from games.people.services import departures
from games.rooms.house_rules.named import NamedRules, read_token
from games.rooms.house_rules.selectors import saved_rules_of
from games.rooms.house_rules.services import MOST_SAVED, save_rules
from games.rules.ruleset import PRESETS, RANGES, SWITCHES, Ruleset
from games.web.refusals import Malformed
from tests.rooms.rules_page import RulesPage
from tests.support import Page, person_id, room_of, rules_form, sees
from tests.visitor import Visitor

OURS = NamedRules(Ruleset(target=3000, piggyback=True), "<b>Gran’s</b> 100%")


def name_rules(host, name=OURS.name, target=3000):
    host.does("rules", **rules_form(target=target, piggyback=True, rules_name=name))


def kept(visitor):
    return [(one.rules_name, one.ruleset.target) for one in saved_rules_of(person_id(visitor))]


def packed(data):
    return urlsafe_base64_encode(zlib.compress(json.dumps(data).encode()))


def test_the_name_shows_as_text_wherever_a_preset_s_would_and_a_game_keeps_it(seated):
    ada, bo = seated("Ada", "Bo")
    name_rules(ada)
    for path in (bo.url, f"{bo.url}tv/", "/", f"/rules/?room={bo.code}"):
        assert OURS.name in sees(bo, path), path
    for action in ("start", "end"):
        ada.does(action)
    ada.does("rules", preset="short")
    assert not room_of(ada).rules_name
    for path in ("/games/", bo.state()["game"]):
        assert OURS.name in sees(bo, path), path


def test_named_rules_are_offered_on_the_front_page_and_in_the_form(seated):
    (ada,) = seated("Ada")
    name_rules(ada)
    assert OURS.key in [attrs.get("value") for _, attrs in Page(ada.client.get("/")).elements]
    assert NamedRules.of(room_of(ada.create_room("Ada", preset=OURS.key))) == OURS
    page = RulesPage(ada.create_room("Ada"))
    assert f"{OURS.name} Play to 3,000 · Piggyback" in page.text
    assert NamedRules.of(page.press(start=OURS.key).save()) == OURS
    assert kept(ada) == [(OURS.name, 3000)]


def test_saving_replaces_rules_of_that_name_and_a_link_does_not(seated):
    (ada,) = seated("Ada")
    name_rules(ada, "ours", 2000)
    name_rules(ada, "Ours", 2500)
    ada.create_room("Ada", preset=NamedRules(OURS.rules, "Ours").key)
    assert kept(ada) == [("Ours", 3000), ("Ours", 2500)]


def test_the_rules_longest_unused_make_way(seated):
    (ada,) = seated("Ada")
    for number in (*range(MOST_SAVED), 0, MOST_SAVED):
        save_rules(who=person_id(ada), chosen=NamedRules(OURS.rules, str(number)))
    assert {int(name) for name, _ in kept(ada)} == set(range(MOST_SAVED + 1)) - {1}


def test_a_merge_keeps_both_lists_and_delete_takes_them(seated):
    (ada,), (guest,) = seated("Ada"), seated("Guest")
    for host, name, target in (
        (ada, "A", 2000),
        (ada, "B", 2000),
        (guest, "A", 2000),
        (guest, "B", 2500),
    ):
        name_rules(host, name, target)
    person = Person.objects.get(name="Ada")
    departures.merge(guest=Person.objects.get(name="Guest"), person=person)
    assert sorted(kept(ada)) == [("A", 2000), ("B", 2000), ("B", 2500)]
    departures.delete(person=person)
    assert not KeptRules.objects.exists()


def test_each_person_forgets_only_their_own(seated):
    ada, bo = seated("Ada", "Bo")
    name_rules(ada)
    assert OURS.name in sees(ada, "/me/")
    for visitor, left in (bo, 1), (ada, 0):
        visitor.client.post("/me/forget-rules/", {"rules": OURS.key, "person": person_id(visitor)})
        assert len(kept(ada)) == left
    assert NamedRules.of(room_of(ada)) == OURS


def test_a_link_shows_the_rules_to_anyone_with_no_row_and_makes_a_room(db):
    cy = Visitor()
    page = Page(cy.client.get(OURS.path))
    assert not Person.objects.exists()
    for words in (OURS.name, "differs from Classic Play to 3,000 Piggyback", "Three pairs"):
        assert words in page.text
    refusal = Page(cy.client.post("/rooms/", {"name": "", "preset": page.value("preset")}))
    presets = [attrs for _, attrs in refusal.elements if attrs.get("name") == "preset"]
    assert [attrs["value"] for attrs in presets if "checked" in attrs] == [OURS.key]
    cy.create_room("Cy", preset=page.value("preset"))
    assert NamedRules.of(room_of(cy)) == OURS
    assert kept(cy) == [(OURS.name, 3000)]
    assert OURS.path in cy.page().text


def test_a_link_that_was_sent_opens_in_every_later_version():
    token = (
        "eJyrVspLzE1VslKySbJzL0rMe9Qws9hGP8lOwdDAQFVJR6moNCe1WMmq"
        "WqkksSg9tUTJytjAwEBHqSAzPb0yKTE5W8mqpKg0tbYWAFMdF78"
    )
    assert read_token(token) == OURS


def test_the_longest_rules_fit_in_a_link():
    own = [{"dice": f"{a}{a}{a}{a}{b}{b}", "points": 10_000} for a in "123456" for b in "123456"]
    settings = dict.fromkeys(RANGES, 500) | dict.fromkeys(SWITCHES, True)
    rules = Ruleset(**settings | {"third_farkle_cancels": False}, combinations=own)
    for chosen in NamedRules(rules, "🎲" * 30), *map(NamedRules, PRESETS.values()):
        assert read_token(chosen.token) == chosen
        assert len(chosen.path) < 1000


def test_a_link_that_is_cut_or_mistyped_never_gives_other_rules():
    token = OURS.token
    for at in range(len(token) - 1):  # The last character has bits to spare.
        for mangled in token[:at], token[:at] + "AB"[token[at] == "A"] + token[at + 1 :]:
            with pytest.raises(Malformed, match="damaged, or cut short"):
                read_token(mangled)


@pytest.mark.parametrize(
    ("token", "words"),
    [
        (OURS.token[:-6], "damaged, or cut short"),
        ("é", "damaged"),
        (packed([]), "damaged"),
        (packed({"name": "x" * 31, "rules": {}}), "damaged"),
        (packed({"name": "", "rules": {}, "more": "x" * 5000}), "damaged"),
        (packed({"name": "", "rules": {"target": 7}}), "cannot play the rules in that link"),
        (packed({"name": "", "rules": {"tip\ud800": 7}}), "There is no setting called “tip"),
    ],
    ids=range(7),
)
def test_a_bad_link_says_so_and_makes_no_room(db, client, token, words):
    opened = client.get(f"/rules/shared/{token}/")
    posted = client.post("/rooms/", {"name": "Cy", "preset": f"link:{token}"})
    for reply in opened, posted:
        assert reply.status_code == 400
        assert words in Page(reply).text
    assert not Room.objects.exists()
