from concurrent.futures import Future
from dataclasses import replace
from functools import cache

import pytest
from django.core.cache import cache as django_cache

from games.learn.thumb import services
from games.rooms.house_rules.named import NamedRules
from games.rules.ruleset import PRESETS, Ruleset
from games.rules.scoring import keeps, rolls
from games.strategy.positions import duel
from games.strategy.thumb import Card, derive, keep_to_bank, keep_to_roll_on, points_with, richest
from games.strategy.thumb_race import DICE_TOLD, FAR_BEHIND, NEAR_THE_END, limits_at
from games.web.limits import Limit
from games.worker import JobQueue
from tests.learn.following import chance_lost
from tests.live.client import until
from tests.support import Page, rules_form, sees


@pytest.mark.parametrize("preset", PRESETS)
def test_every_presets_card_earns_98_percent_in_ten_lines(client, db, preset):
    assert 0.98 <= derive(PRESETS[preset]).share <= 1
    page = Page(client.get("/rules/thumb/", {"preset": preset}))
    assert 5 < sum(tag == "dt" for tag, _attrs in page.elements) <= 10
    assert "Far behind" in page.text and "Behind near the end" in page.text


@pytest.mark.parametrize(
    ("roll", "kept"),
    [
        ("115234", "112345"),
        ("115336", "1"),
        ("155", "155"),
        ("222534", "5"),
        ("555136", "1555"),
        ("1563", "1"),
        ("156", "15"),
        ("111336", "111"),
    ],
)
def test_small_fry_are_thrown_back_only_where_that_leaves_enough_dice(roll, kept):
    card, offered = Card((), throw_back=(4, 3, 5)), keeps(map(int, roll), Ruleset())
    assert "".join(map(str, keep_to_roll_on(card, offered, len(roll)))) == kept


@pytest.mark.parametrize("round_bank", [False, True])
def test_a_cards_worth_is_what_plain_recursion_over_every_roll_finds(round_bank):
    rules = replace(PRESETS["basic"], dice=5, minimum_bank=200, three_farkles_penalty=500)
    rules = replace(rules, round_bank=round_bank)
    card = Card((150, 250, 400, 600, 1500), throw_back=(3, 3, 4), hold_out=450)

    @cache
    def rolling(held, dice):
        """The points banked, and the chance of a farkle."""
        if held > 8000:
            return held, 0
        points = farkle = 0
        for roll, ways in rolls(dice).items():
            after = 0, 1
            if offered := keeps(roll, rules):
                most, lean = richest(offered, dice), keep_to_roll_on(card, offered, dice)
                banked, left = keep_to_bank(offered, held, rules), dice - len(lean) or 5
                total = held + offered[banked] if banked else 0
                enough = max(200, card.bank_from[dice - len(most) - 1], 450 * (left == 4))
                after = (total, 0) if total >= enough else rolling(held + offered[lean], left)
            points, farkle = points + after[0] * ways / 6**dice, farkle + after[1] * ways / 6**dice
        return points, farkle

    points, farkle = rolling(0, 5)
    third_farkles = farkle**3 * (1 - farkle) / (1 - farkle**3)
    assert points_with(card, rules) == pytest.approx(points - 500 * third_farkles)


def test_where_only_round_hundreds_are_banked_the_card_leaves_out_a_five():
    rules = Ruleset(round_bank=True)
    offered = keeps((1, 5, 3), rules)
    assert [keep_to_bank(offered, held, rules) for held in (300, 350)] == [(1,), (1, 5)]
    assert keep_to_bank(keeps((1, 3), rules), 350, rules) == ()
    assert derive(rules).share > 0.98


def test_a_limit_beyond_the_target_is_left_out_if_it_earns_nothing():
    assert derive(Ruleset()).card.bank_from[-2:] == (3500, None)
    assert derive(Ruleset(target=1000)).share > 0.98


@pytest.mark.parametrize("progress", [FAR_BEHIND, NEAR_THE_END])
def test_the_lines_for_being_behind_lose_less_of_the_chance_to_win(library, progress):
    rules = PRESETS["tavern"]
    card, start, table = derive(rules).card, duel(rules, *progress), library.table(rules)
    bolder = replace(card, bank_from=limits_at(start, table) + card.bank_from[DICE_TOLD:])
    usual, behind = (
        sum(chance_lost(one, start, table, seed) for seed in range(100)) for one in (card, bolder)
    )
    assert behind < 0.8 * usual


def test_over_rounds_the_lines_for_being_behind_name_the_round(client, db):
    page = Page(client.get("/rules/thumb/?preset=ten_rounds")).text
    assert (
        "With 5,000 against 6,500 in round 9, bank from: 1 die left 1,000 2 dice left 750" in page
    )


def test_a_room_has_a_card_for_its_own_rules(seated, library, monkeypatch):
    asked = []
    monkeypatch.setattr(library, "request", asked.append)
    (ada,) = seated("Ada")
    ada.does("rules", **rules_form(minimum_bank=600, farkle_call=True))
    assert f"/rules/thumb/?room={ada.code}" in ada.page().text
    until(lambda: "Refresh" not in ada.client.get(f"/rules/thumb/?room={ada.code}"))
    card = sees(ada, f"/rules/thumb/?room={ada.code}")
    assert "Bank from 1 die left 600" in card and "Call a farkle" in card
    assert "once these rules are solved. Look again" in card
    assert set(asked) == {Ruleset(minimum_bank=600, farkle_call=True)}


@pytest.fixture
def held(monkeypatch):
    """The queue of cards, with no worker: a test settles each card's future itself."""
    futures = {}

    def add(_queue, rules):
        return futures.setdefault(rules.target, Future()) if len(futures) < 2 else None

    monkeypatch.setattr(JobQueue, "add", add)
    monkeypatch.setattr(services, "SECONDS_WAITED", 0)
    return futures


@pytest.mark.parametrize(
    ("preset", "line"),
    [
        ("perfect", "If the host calls the last round"),
        ("classic", "On your last turn"),
        ("ten_rounds", "Playing alone, just follow"),
    ],
)
def test_a_card_says_when_its_last_turn_comes(client, db, preset, line):
    assert line in client.get("/rules/thumb/", {"preset": preset}).text


def card_for(client, target):
    return client.get("/rules/thumb/", {"preset": NamedRules(Ruleset(target=target), "").key})


def test_house_rules_queue_for_their_card_and_a_preset_does_not(client, db, held):
    first, _second, third = (card_for(client, target) for target in (7050, 7100, 7150))
    assert "being worked out" in first.text and first["Refresh"]
    assert (third.status_code, third["Retry-After"]) == (503, "3")
    assert "Hot dice" in client.get("/rules/thumb/?preset=short").text
    held[7050].set_result(derive(Ruleset()))
    assert "Hot dice" in card_for(client, 7050).text


def test_only_a_new_card_counts_against_an_address(client, db, held, settings, script, monkeypatch):
    settings.RATE_LIMITS = True
    django_cache.clear()
    monkeypatch.setattr(Limit.SOLVES, "most", 1)
    with script.clock_stopped():
        statuses = [card_for(client, target).status_code for target in (8050, 8050, 8100)]
    assert statuses == [200, 200, 429]


@pytest.mark.parametrize("query", ["preset=nonsense", "preset=link:x", "room=nowhere"])
def test_unknown_rules_are_refused(client, db, query):
    assert client.get(f"/rules/thumb/?{query}").status_code in (400, 404)
