import re

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

SMALLEST = {"width": 320, "height": 568}


def test_the_form_follows_its_edits_and_the_room_is_told(lobby, script):
    ada, bo = lobby("Ada", "Bo", sharing=[*"CDEFGHIJKL"], viewport=SMALLEST)
    ada.change_rules()
    ada.page.get_by_label("Play to").fill("3000")
    ada.page.get_by_label("Five", exact=True).check()
    expect(ada.text("First roll: 8% farkle")).to_be_in_viewport()

    # Taps and typing that outrun the server are all kept.
    held = []
    ada.page.route("**/draft/?live", lambda route: held.append(route), times=1)
    ada.text("Your own combinations").click()
    for face in "22244":
        ada.button(f"Add a {face}").click()
    ada.page.get_by_label("A name for these rules").fill("Gran’s")
    held[0].continue_()
    ada.sees("Three 2s and two 4s")
    ada.page.get_by_role("radio", name="Full house").check()
    ada.page.get_by_label("What is it worth?").fill("900")
    ada.page.keyboard.press("Enter")
    expect(ada.page.locator("#preview tr", has_text="Full house")).to_contain_text("900")
    assert (ada.violations(), ada.overflows()) == ([], False)

    bo.page.evaluate("scrollTo(0, 300)")
    ada.submit("Save the rules")
    ada.sees("Saved, and everyone is told.")
    news = bo.page.locator("#rules-news")
    expect(news).to_have_text(re.compile("“Gran’s”.+Five dice · Play to 3,000 · Full house", re.S))
    expect(news).to_be_in_viewport(ratio=1)

    ada.start(script, 12)
    for shown in ada.text("Unlike Classic"), ada.button("Roll 5 dice"):
        expect(shown).to_be_in_viewport(ratio=1)
    ada.open("Unlike Classic")
    ada.sees("What differs from Classic")


def test_a_game_starts_at_the_top_of_the_page(lobby, script):
    ada, bo = lobby("Ada", "Bo", viewport=SMALLEST, reduced_motion="no-preference")
    ada.change_rules()
    ada.page.get_by_label("Play to").fill("3000")
    ada.submit("Save the rules")
    expect(bo.page.locator("#rules-news")).to_be_visible()
    bo.page.evaluate("addEventListener('scroll', () => (window.scrolled = true))")
    ada.start(script, 2)
    expect(bo.page.locator("#rules-news")).to_have_count(0)
    assert bo.page.evaluate("[scrollY, Boolean(window.scrolled)]") == [0, False]


def test_closing_a_sheet_discards_its_edits(lobby):
    (ada,) = lobby("Ada", sharing=["Bo"])
    ada.setting("Name").get_by_label("The room’s name").fill("Fridays")
    ada.open("Close")
    expect(ada.setting("Name").get_by_label("The room’s name")).to_be_empty()
    ada.page.keyboard.press("Escape")

    ada.setting("Order and who starts")
    ada.button("Move Bo up").click()
    ada.page.keyboard.press("Escape")
    ada.setting("Order and who starts")
    expect(ada.page.locator(".seating li").first).to_contain_text("Ada")
    ada.open("Close")

    ada.open("Add players")
    ada.page.get_by_label("Their names").fill("x" * 25)
    ada.submit("Add")  # refused, and so sent back as it was typed
    with ada.page.expect_navigation():
        ada.open("Close")
    expect(ada.page.locator("#add-names")).to_be_empty()
