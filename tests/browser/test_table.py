"""The table in the hand: picking, fitting the screen, and a room with a television."""

import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SIZES = [(320, 568), (390, 844), (568, 320), (844, 390), (1366, 650), (1280, 800), (1920, 1080)]
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll("body *")]
  .filter((part) => [...part.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .map((part) => parseFloat(getComputedStyle(part).fontSize)))"""


def faces(player):
    return "".join(die.get_attribute("value") for die in player.picked.all())


def test_dice_that_score_only_together_are_picked_together(table, script):
    ada, bo = table("Ada", "Bo", preset="tavern")
    script.will_roll("232252")
    ada.roll()
    for place, picked in [(5, "222"), (1, "222"), (3, "2222"), (4, "22252"), (0, "2252"), (2, "5")]:
        ada.dice.nth(place).click()
        assert faces(ada) == picked
        if place == 1:
            ada.sees("Only dice that score can be kept.")
    bo.sees("A 5 · 50")
    expect(bo.page.locator("[aria-current] .ahead")).to_have_attribute(
        "width", re.compile("1.[23]%")
    )


def test_a_key_never_presses_another_keys_button(table, script):
    ada, bo = table("Ada", "Bo", preset="tavern")
    ada.page.keyboard.press("b")
    script.will_roll("152346")
    ada.page.keyboard.press("r")
    expect(ada.dice.first).to_be_focused()
    ada.page.keyboard.press("Enter")
    ada.page.keyboard.press("b")
    bo.sees("Ada banked 100")


def test_twelve_players_and_the_guide_fit_every_screen(table, script):
    (ada,) = table("Ada", sharing=[f"Grandma Josephine {n}" for n in range(11)])
    script.will_roll("223346", "123456", "111155", "111123")
    for _ in range(3):
        ada.roll()
        ada.pick_best()
    ada.roll()
    ada.pick_best()
    for width, height in SIZES:
        ada.page.set_viewport_size({"width": width, "height": height})
        ada.page.evaluate("scrollTo(0, 0)")
        for part in (".race", ".turn .tray", "#total", "#do-roll", "#do-bank"):
            expect(ada.page.locator(part), f"{part} at {width}").to_be_in_viewport(ratio=1)
        assert ada.page.evaluate(SMALLEST_TEXT) >= 14
    ada.page.evaluate("document.documentElement.className = 'large-text'")
    for width, height in SIZES[:2] + SIZES[3:4]:
        ada.page.set_viewport_size({"width": width, "height": height})
        expect(ada.page.locator("#do-bank"), f"large at {width}").to_be_in_viewport(ratio=1)
    ada.page.evaluate("document.documentElement.style.fontSize = '200%'")
    for width, height in SIZES:
        ada.page.set_viewport_size({"width": width, "height": height})
        assert not ada.overflows(), width


def test_an_evening_with_a_television(lobby, new_player, script):
    ada, bo = lobby("Ada", "Bo", preset="tavern", reduced_motion="no-preference")
    tv = new_player(reduced_motion="no-preference").enter(f"{ada.link}tv/")
    tv.sees("Scan to join")
    bo.page.locator("#chat").scroll_into_view_if_needed()
    ada.start(script, 2)
    expect(bo.page.locator(".race")).to_be_in_viewport()
    expect(tv.page.locator(".qr")).to_have_count(0)

    ada.button("Hide these tips for good").click()
    expect(ada.page.locator(".guide")).to_be_hidden()
    bo.page.locator(".waiting").get_by_role("button", name="🍀").click()
    expect(ada.page.locator(".reaction")).to_have_text("🍀")
    script.will_roll("111111")
    ada.roll()
    tv.sees("Six 1s!")
    tv.page.set_viewport_size({"width": 1920, "height": 1080})
    expect(tv.page.locator(".goal")).to_be_in_viewport(ratio=1)
    ada.bank_best()
    tv.sees("Ada reached 4,000 first.")
    for screen, confetti in ((ada, True), (tv, True), (bo, False)):
        screen.sees("Ada scored first, and was never caught.")
        assert screen.page.locator(".confetti").is_visible() == confetti
