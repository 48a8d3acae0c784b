"""Keyboards, screen readers, small screens, zoom and long names."""

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE

pytestmark = pytest.mark.slow

FARKLE = "223346"
ZOOMED = {"width": 640, "height": 400}  # a desktop at 200%
NARROWEST = {"width": 320, "height": 568}
LONG_NAMES = [
    *(f"Wilhelmina-Maximiliana {letter}" for letter in "ABCDEF"),
    *(f"عبد الرحمن بن عبد الله {letter}" for letter in "ابج"),
    "אביגיל בת־שבע רוזנצוויג",
    "W" * 24,
]


def tab_to(player, name):
    for _ in range(40):
        player.page.keyboard.press("Tab")
        if " ".join(player.page.evaluate("document.activeElement.innerText").split()) == name:
            return
    raise AssertionError(f"Tab never reaches {name}")


def test_a_whole_game_by_keyboard_is_announced(new_player, script):
    ada = new_player(viewport=DESKTOP)
    keys, announcer = ada.page.keyboard, ada.page.locator("#announcer")
    ada.page.goto("/")
    tab_to(ada, "How to play")
    keys.press("Tab")
    keys.type("Ada")
    for fold in ("Rules, pace and name", "11 other ways to play"):
        tab_to(ada, fold)
        keys.press("Enter")
    for key in ("Shift+Tab", *["ArrowDown"] * 5):
        keys.press(key)
    expect(ada.page.get_by_role("radio", name="Tavern")).to_be_checked()
    for button in ("Play with friends", "Start the game alone"):
        tab_to(ada, button)
        with ada.page.expect_event("load"):  # A change of history counts as a navigation too.
            keys.press("Enter")

    script.will_roll("213346", "23346", "251111")
    keys.press("r")
    expect(announcer).to_contain_text("Ada rolled 2, 1, 3, 3, 4, 6.")
    keys.press("R")
    expect(announcer).to_contain_text("Ada farkled and lost 100")
    keys.press("r")
    expect(announcer).to_contain_text("2, 5, 1, 1, 1, 1")
    keys.press("a")
    keys.press("b")
    expect(announcer).to_contain_text("Ada banked 2,050")

    # And with nothing but Tab, Space and Enter.
    script.will_roll("111123")
    expect(ada.button("Roll 6 dice")).to_be_focused()
    keys.press("Enter")
    expect(ada.dice.first).to_be_focused()
    for key in ("Space", "Enter") * 2:
        keys.press(key)
        keys.press("Tab")
    tab_to(ada, "Bank 2,000 Ends the game")
    keys.press("Enter")
    expect(announcer).to_contain_text("Finished!")


def test_the_table_stays_put_on_a_desktop_as_the_log_grows(table, script):
    (ada,) = table("Ada", viewport=DESKTOP)
    before = ada.page.locator(".arena").bounding_box()
    script.will_roll(*[FARKLE] * 3)
    for _ in range(3):
        ada.roll()
    assert ada.page.locator(".arena").bounding_box() == before


def test_dice_tumble_unless_motion_is_reduced(table, script):
    (ada,) = table("Ada")
    script.will_roll("111234")
    ada.roll()
    die = ada.page.locator(".tray .die").first
    expect(die).to_have_css("animation-name", "none")
    ada.page.emulate_media(reduced_motion="no-preference")
    expect(die).to_have_css("animation-name", "throw, tumble")


def test_twelve_long_names_never_spill_or_cover_each_other(lobby, script):
    script.will_roll("1" * 11 + "6", "111234")
    (ada,) = lobby("Ada", sharing=LONG_NAMES, started=True)
    for step in (lambda: None, ada.roll):
        step()
        for size in (NARROWEST, PHONE, ZOOMED, {"width": 1024, "height": 700}, DESKTOP):
            ada.page.set_viewport_size(size)
            assert not ada.overflows()
            parts = ada.page.locator(".seat, .turn .die, .whose span:visible, #do-roll").all()
            boxes = [part.bounding_box() for part in parts]
            assert not [(a, b) for i, a in enumerate(boxes) for b in boxes[:i] if overlap(a, b)]
    assert ada.violations() == []


def overlap(a, b):
    return all(
        a[start] < b[start] + b[size] and b[start] < a[start] + a[size]
        for start, size in (("x", "width"), ("y", "height"))
    )


@pytest.mark.parametrize(("scheme", "size"), [("light", PHONE), ("dark", DESKTOP)])
def test_no_page_has_an_accessibility_violation(lobby, new_player, script, scheme, size):
    def check(player):
        assert player.violations() == []
        assert not player.overflows()

    ada, bo = lobby("Ada", "Bo", viewport=size, color_scheme=scheme)
    stranger = new_player(viewport=size, color_scheme=scheme)
    for path in ("/", "/rules/", "/me/", "/sign-in/", "/nowhere/", ada.link, f"{ada.link}tv/"):
        stranger.page.goto(path)
        check(stranger)
    for path in ("/", "/me/"):
        bo.page.goto(path)
        check(bo)
    bo.submit("Make a link")
    check(bo)
    stranger.page.goto(bo.page.get_by_label("Link for your other device").input_value())
    check(stranger)
    bo.page.goto(bo.link)
    bo.open("Chat")
    bo.button("👏").click()

    check(ada)
    for panel in ("Rules", "More", "Players", "Add players or", "Room settings"):
        ada.open(panel)
        check(ada)
        ada.page.keyboard.press("Escape")
    for label in ("Name", "Rules", "Pace", "Order and who starts", "Head starts", "Who can join"):
        ada.setting(label)
        check(ada)
    ada.set("Hints", "On to begin with")
    ada.set("Turn timer", "120 seconds")
    ada.start(script, 2)
    script.will_roll("111234")
    ada.roll()
    ada.page.locator("#hint summary").click()
    check(ada)
    ada.bank_best()
    check(ada)
    bo.confirm("Resign", bo.member("Bo"))
    ada.sees("You win!")
    check(ada)

    ada.set("Dice", "Real dice")
    ada.start(script, 2)
    ada.page.get_by_text("Add up combinations").click()
    check(ada)
