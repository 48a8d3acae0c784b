"""The rules form as a browser without JavaScript uses it, and how a room hears of a change."""

import re

import pytest

from games.models import ChatLine
from games.rooms.house_rules.forms.combinations import COMMON, Builder
from games.rooms.house_rules.named import NamedRules
from games.rooms.services import visits
from games.rules.ruleset import PRESETS, Ruleset
from games.web.limits import Limit
from tests.rooms.rules_page import RulesPage
from tests.support import (
    Page,
    bank,
    nothing_changes,
    refused,
    room_of,
    rules_form,
    seat,
    sees,
    wait,
)
from tests.visitor import Visitor


@pytest.fixture
def page(seated):
    return RulesPage(*seated("Ada"))


def test_each_preset_fills_the_form_and_changes_nothing_until_it_is_saved(page):
    for key, rules in PRESETS.items():
        with nothing_changes():
            page.press(start=key)
        assert page.save().ruleset == rules


def test_only_the_settings_that_apply_are_shown(page):
    sometimes = {"rounds", "target", "three_pairs", "straight", "opening_in", "all_ones_win"}
    assert sometimes - page.shown == {"rounds"}
    page.fill(finish="rounds", dice="5", opening="0", six_of_a_kind_wins="on").press()
    assert sometimes & page.shown == {"rounds"}
    assert "Five of a kind wins at once" in page.text


def test_a_setting_that_is_out_of_sight_comes_back_when_a_refusal_speaks_of_it(page):
    assert "rounds" in page.fill(rounds="many").press().shown
    assert "target" in page.fill(rounds="3", finish="rounds", target="500").press().shown


def test_a_setting_that_is_out_of_sight_does_not_cost_a_preset_its_name(page):
    assert page.fill(rounds="7").save().ruleset == PRESETS["classic"]


def test_the_figures_and_the_scoring_follow_the_form(page):
    assert "First roll: 2% farkle" in page.text
    assert "About 16 turns each" in page.text
    page.fill(dice="5", three_ones="1.150").press()
    assert "First roll: 8% farkle" in page.text
    assert "1,150" in page.text
    assert "About 7 turns each" in page.fill(finish="rounds", rounds="7").press().text


def test_a_combination_is_built_by_tapping_dice(page):
    for face in "626265":
        page.press(tap=face)
    page.press(untap="on")
    assert "Three 6s and any pair" in page.text
    page.fill(reading="666aa", worth="1,200").press(add="on")
    assert page.save().ruleset == Ruleset(combinations=[{"dice": "666aa", "points": 1200}])
    assert page.press(drop="666aa").save().ruleset == Ruleset()


@pytest.mark.parametrize(
    ("tapped", "patterns"),
    [
        ("33366", ["33366", "66aaa", "333aa", "aaabb"]),
        ("4321", ["1234", "abcd"]),
        ("2244", ["2244", "44aa", "22aa", "aabb"]),
        ("22", []),
    ],
)
def test_tapped_dice_stand_for_themselves_or_for_other_faces(tapped, patterns):
    assert list(Builder(tuple(map(int, tapped)), "", "").readings) == patterns


@pytest.mark.parametrize("key", COMMON)
def test_a_common_combination_takes_one_tap(page, key):
    combinations = page.press(common=key).save().ruleset.combinations
    assert tuple(own.dice for own in combinations) == COMMON[key].patterns


def test_dice_that_were_tapped_are_neither_lost_nor_left_out_in_silence(page):
    page.fill(tapped="2244", worth="75").press(add="on")
    assert "“Two 2s and two 4s” must be a multiple of 50" in page.alert
    assert "are not added yet" in page.refused(400).alert
    assert (page.fields["tapped"], page.fields["worth"]) == (["2244"], ["75"])


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ({"straight": "lots"}, "“Straight, 1 to 6”: “lots” is not a number of points."),
        ({"minimum_bank": "75"}, "“Smallest bank” must be a multiple of 50"),
        ({"own_dice": "aaabb", "own_points": "lots"}, "“Full house” must be a multiple of 50"),
        ({"own_dice": "abc", "own_points": "50"}, "With “Your own combinations” as they are"),
        ({"rules_name": "x" * 31}, "“A name for these rules”: "),
    ],
)
def test_a_refusal_names_its_setting_there_and_on_top_and_loses_nothing(page, typed, words):
    sent = page.fill(piggyback="on", target="7.500", **typed).fields
    page.refused(400)
    assert words in page.alert
    assert page.text.count(words) == 2
    assert page.fields == sent


def test_a_stale_page_cannot_overwrite_newer_rules_unless_it_is_told_to(seated):
    (ada,) = seated("Ada")
    stale = RulesPage(ada).fill(target="3000")
    RulesPage(ada).fill(piggyback="on").save()
    for _ in range(2):
        assert "changed after you opened this page" in stale.refused(409).alert
    assert "since you opened this page: Piggyback" in stale.text
    stale.press(start="short").refused(409)
    assert stale.save(seen_now=stale.page.value("seen_now")).ruleset == PRESETS["short"]


def test_a_form_that_is_sent_twice_is_saved_and_announced_once(page):
    fields = page.fill(target="3000").fields
    for _ in range(2):
        page.visitor.does("rules", **fields)
    assert ChatLine.objects.count() == 1


def test_only_the_host_gets_the_form_but_a_former_one_keeps_what_they_typed(seated):
    ada, bo = seated("Ada", "Bo")
    assert bo.client.get(f"{bo.url}rules/").url == bo.url
    assert Visitor(ada.code).post("rules/draft", **rules_form()).status_code == 403
    page = RulesPage(ada).fill(target="3000")
    ada.does("hand-over", seat=seat("Bo"))
    bo.does("appoint", seat=seat("Ada"))
    assert page.refused(403).fields["target"] == ["3000"]


def test_a_host_who_is_filling_in_the_form_is_not_away(seated, script):
    ada, bo = seated("Ada", "Bo")
    room = room_of(ada)
    socket = visits.connect(room=room, who=room.owner_id)
    RulesPage(ada)
    visits.disconnect(socket)
    wait(script, 15 * 60, bo)
    refused(bo, "start", 403, "Only the host")
    ada.client.head(f"{ada.url}rules/?live")  # With JavaScript, the page keeps saying so.
    wait(script, 90, bo)
    refused(bo, "start", 403, "Only the host")
    wait(script, 60, bo)
    bo.does("start")


def test_previews_are_limited_and_the_form_survives_it(page, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(Limit.PREVIEWS, "most", 1)
    page.fill(target="3000").press().press()
    assert (page.status, page.alert) == (429, Limit.PREVIEWS.sentence)
    chosen = NamedRules.of(page.save())
    assert chosen.rules.target == 3000
    assert page.visitor.client.get(chosen.path).status_code == 429
    assert (
        page.visitor.client.post("/rooms/", {"name": "Cy", "preset": chosen.key}).status_code == 429
    )


def test_a_change_is_told_to_those_in_the_room_until_a_game_starts(seated, script):
    ada, bo = seated("Ada", "Bo", preset="short")
    RulesPage(ada).fill(piggyback="on", straight="0").press(common="full_house").save()
    changes = "Piggyback · Straight: no score · Full house: 1,500"
    assert sees(bo).count(f"Ada changed the rules. {changes}") == 2  # on top, and in the chat
    assert f"Saved, and everyone is told. {changes}" in sees(ada)
    script.advance(1)
    assert "rules-news" not in Visitor(ada.code).join("Cy").page().text
    for action in ("start", "end"):
        ada.does(action)
        assert "rules-news" not in bo.page().text
    ada.does("rules", preset="classic")
    assert "Ada changed the rules to “Classic”. Play to 10,000 · No piggyback" in sees(bo)


def test_a_second_change_does_not_hide_the_first(seated):
    ada, bo = seated("Ada", "Bo")
    RulesPage(ada).fill(piggyback="on", target="5000").save()
    RulesPage(ada).fill(straight="0", target="10000").save()
    news = sees(bo).partition("Ada changed the rules.")[2][:70]
    assert all(one in news for one in ("Piggyback", "Straight: no score", "Play to 10,000"))


def test_with_real_dice_a_change_is_told_as_the_pad_counts_it(seated):
    ada, bo = seated("Ada", "Bo", real_dice="on")
    RulesPage(ada).fill(opening="500").save()
    assert sees(bo).count("Ada changed the rules. On the board with 500 in one turn") == 2
    assert "in one roll" not in sees(bo)


def test_an_announcement_is_worded_for_its_reader(seated):
    ada, bo = seated("Ada", "Bo")
    ada.does("rules", preset="short")
    german = bo.client.get(bo.url, headers={"Accept-Language": "de"})
    assert re.search(r"Ada hat die Regeln auf „Kurz“ umgestellt\. \D+ 5\.000", Page(german).text)


def test_what_differs_from_classic_shows_before_each_first_roll_and_in_the_sheet(playing, script):
    ada, bo = playing("Ada", "Bo", preset="family")
    differences = "On the board with 500 in one turn · High straight: 1,250"
    for player in ada, bo:
        assert f"Unlike Classic: {differences}" in sees(player)
        bank(script, player)
    assert "Unlike Classic" not in sees(ada)
    assert f"What differs from Classic {differences.replace(' ·', '')}" in sees(ada)
    assert "Classic:" not in sees(*playing("Cy"))
