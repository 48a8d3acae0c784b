"""The table in the hand: picking, fitting the screen, and a room with a television."""

import re
import time

import pytest
from playwright.sync_api import expect

from games.rules import Ruleset
from games.rules.scoring import keeps
from games.web.fields import read_points

pytestmark = pytest.mark.slow

SIZES = [(320, 568), (390, 844), (568, 320), (844, 390), (1366, 650), (1280, 800), (1920, 1080)]
SMALLEST_TEXT = """Math.min(...[...document.querySelectorAll("body *")]
  .filter((part) => [...part.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .map((part) => parseFloat(getComputedStyle(part).fontSize)))"""

PIPS = """[...document.querySelectorAll(".turn .tray:not(.roll-off) .die")]
  .map((die) => getComputedStyle(die).backgroundImage.split("radial-gradient").length - 1)"""
# A real bot would play on meanwhile, so this stands in for its Skip ahead.
TAP_SKIPS = """() => {
  let pressed = false;
  const hurry = Object.assign(document.createElement("button"), { id: "hurry" });
  hurry.onclick = () => (pressed = true);
  document.body.prepend(hurry);
  document.querySelector(".scene").click();
  hurry.remove();
  return pressed;
}"""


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
    bo.page.locator("#house-rules").scroll_into_view_if_needed()
    ada.start(script, 2)
    expect(bo.page.locator(".race")).to_be_in_viewport()
    expect(tv.page.locator(".qr")).to_have_count(0)

    ada.button("Hide").click()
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


def test_a_tap_that_would_go_past_the_target_leaves_the_pick_alone(table, script):
    (ada,) = table("Ada", preset="perfect")
    script.will_roll("111111", "444423", "111123")
    for _ in range(2):
        ada.roll()
        ada.bank_best()
    ada.roll()
    for place in range(4):
        ada.dice.nth(place).click()
    assert faces(ada) == "111"
    ada.sees("That would take you past 10,000")


def test_the_most_points_stay_on_offer_until_they_are_picked(table, script):
    ada, _ = table("Ada", "Bo")
    script.will_roll("111246")
    ada.roll()
    ada.dice.first.click()
    ada.sees("To bank now, keep these: three 1s.")
    ada.button("Pick the most points").click()
    expect(ada.page.locator("#best")).to_be_hidden()
    ada.move("Bank 1,000")


@pytest.mark.parametrize("keys", [("r", "&", "b"), ("к", "1", "и")], ids=["French", "Russian"])
def test_the_keys_work_on_any_keyboard(table, script, keys):
    ada, bo = table("Ada", "Bo", preset="tavern")
    script.will_roll("152346")
    for key, code in zip(keys, ("KeyR", "Digit1", "KeyB"), strict=True):
        ada.page.dispatch_event("body", "keydown", {"key": key, "code": code})
        bo.sees({"KeyR": "This turn", "Digit1": "A 1 · 100", "KeyB": "Ada banked 100"}[code])
        expect(ada.dice).to_have_count(0 if code == "KeyB" else 6)


def stop_at(player, moment):
    """Hold every animation so many milliseconds in."""
    player.page.evaluate(
        "at => document.getAnimations().forEach((one) => { one.pause(); one.currentTime = at; })",
        moment,
    )


def test_dice_in_the_air_show_nothing_that_scores_and_can_be_tapped(table, script):
    ada, _ = table("Ada", "Bo", reduced_motion="no-preference")
    devtools = ada.page.context.new_cdp_session(ada.page)
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    script.will_roll("224466", "152346")
    for _ in range(2):
        ada.roll()
        for moment in range(0, 280, 20):
            stop_at(ada, moment)
            assert not keeps(ada.page.evaluate(PIPS), Ruleset())
    box = ada.dice.nth(1).bounding_box()
    stop_at(ada, 1000)
    assert ada.dice.nth(1).bounding_box() == box
    stop_at(ada, 200)
    ada.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert faces(ada) == "5"
    ada.move("Bank")
    assert ada.page.evaluate(PIPS) == [0] * 6  # at rest


def test_a_tap_meant_for_a_die_that_farkled_does_not_skip_the_next_turn(table, script):
    ada, _ = table("Ada", "Bo")
    ada.page.clock.install()
    ada.page.clock.pause_at(time.time() + 5)
    script.will_roll("223346")
    ada.roll()
    assert not ada.page.evaluate(TAP_SKIPS)
    ada.page.clock.run_for(1500)
    assert ada.page.evaluate(TAP_SKIPS)


def test_the_pad_adds_to_whatever_was_typed(table):
    ada, _ = table("Ada", "Bo", real_dice=True)
    ada.text("Add up combinations").click()
    box = ada.page.get_by_label("Points for Ada")
    sums = {"５００": "600", "٥٠٠": "600", "५००": "600", "1.250": "1350", "": "100"}
    for typed, added in (sums | {"12.50": "12.50+100", "700+50": "850"}).items():
        box.fill(typed)
        ada.page.locator("[data-add='100']").click()
        expect(box).to_have_value(added)
        if added.isdecimal():
            assert read_points(f"{typed}+100") == int(added)
    ada.text("Add up combinations").click()
    box.fill("800+5")
    ada.button("0").click()
    ada.move("Bank")
    assert ada.state()["scores"] == [850, 0]
