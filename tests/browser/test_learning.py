"""The daily challenge, practice and the coach."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE

pytestmark = pytest.mark.slow


def play_the_day(player, name, *, bold):
    """Returns each round's first roll. The bold roll a second time in every round."""
    page, first_rolls = player.page, []
    page.goto("/daily/")
    page.get_by_label("Your name").fill(name)
    with player.going_live():
        player.submit("Start")
    for _round in range(10):
        player.roll()
        first_rolls.append(page.locator(".rolled").text_content().removeprefix(f"{name} rolled"))
        if bold and page.locator(".tray:enabled").count():
            player.pick_best()
            player.roll()
        if page.locator(".tray:enabled").count():
            player.bank_best()
    player.open("See your result")
    return first_rolls


def test_two_browsers_choose_differently_and_meet_the_same_first_rolls(new_player, script):
    ada, bo = new_player(), new_player(viewport=PHONE | {"width": 320})
    timid, bold = play_the_day(ada, "Ada", bold=False), play_the_day(bo, "Bo", bold=True)
    assert timid == bold and len(set(timid)) > 1
    expect(bo.page.locator(".figures")).to_contain_text("Par")
    assert not bo.overflows()


def test_the_coach_speaks_and_practice_is_answered_by_keyboard(table, script):
    (ada,) = table("Ada", preset="tavern")
    ada.open("More")
    with ada.going_live():
        ada.submit(re.compile("Coach"))
    script.will_roll("123346")
    ada.roll()
    ada.bank_best()
    ada.sees("Better: keep and roll.")
    expect(ada.page.locator("#coach").get_by_role("img", name="1")).to_be_visible()

    ada.page.goto("/practice/")
    ada.page.keyboard.press("a")
    expect(ada.page.locator("#keep")).not_to_be_empty()
    with ada.page.expect_navigation():
        ada.page.keyboard.press("r")
    ada.sees("Your choice")
    expect(ada.page.get_by_role("link", name="Next position")).to_be_focused()
    assert not ada.violations()


def test_the_daily_is_fetched_again_when_a_phone_resumes_it_the_next_day(new_player, script):
    page = new_player().page
    page.clock.install()
    for _visit in range(2):  # The first says where the browser is.
        page.goto("/daily/")
    yesterday = page.locator(".banner p").first.text_content()
    script.advance(24 * 3600)
    page.clock.fast_forward("24:00:00")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".banner p").first).not_to_have_text(yesterday)
