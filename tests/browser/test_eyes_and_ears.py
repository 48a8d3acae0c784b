"""Large text, reading aloud, and nothing lost or hidden on the way."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

# The build machine has no voices, so this listens in the place of the browser's speech.
LISTEN = """() => {
    window.spoken = [];
    speechSynthesis.speak = (words) => spoken.push([words.lang, words.text]);
}"""
SMALLEST = {"width": 320, "height": 568}


def spoken(player):
    return [text for _language, text in player.page.evaluate("spoken")]


def test_a_phone_and_the_tv_read_turns_and_the_result_aloud(table, new_player, script):
    ada, bo = table("Ada", "Bo", preset="tavern")
    tv = new_player(locale="de-CH").enter(f"{ada.link}tv/")
    for player in (ada, bo, tv):
        player.page.evaluate(LISTEN)
    bo.open("More")
    bo.page.get_by_label("Read aloud").check()
    bo.open("Close")
    tv.page.get_by_label("Vorlesen").check()
    script.will_roll("111234", "111111")
    ada.roll()
    ada.bank_best()
    bo.roll()
    bo.bank_best()
    tv.sees("Bo gewinnt!")
    assert spoken(ada) == []
    assert "Ada banked 1,000. Your turn." in spoken(bo)
    assert any(text.startswith("Bo rolled 1, 1, 1, 1, 1, 1.") for text in spoken(bo))
    assert spoken(bo)[-1].startswith("You win! Bo reached 4,000 first.")
    assert spoken(tv)[-1].startswith("Bo gewinnt!")
    assert {language for language, _text in tv.page.evaluate("spoken")} == {"de-CH"}


def test_what_was_typed_outlasts_a_change_of_language_and_of_size(new_player):
    ada = new_player()
    ada.page.goto("/")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.choose_rules("zilch")
    for link in ("Deutsch", "Große Schrift"):
        with ada.page.expect_navigation():
            ada.open(link)
        expect(ada.page.get_by_label("Dein Name")).to_have_value("Ada")
        expect(ada.page.locator("[value=zilch]")).to_be_checked()
    assert ada.page.evaluate("getComputedStyle(document.documentElement).fontSize") == "20px"


def test_the_rules_form_outlasts_a_change_of_language(lobby):
    (ada,) = lobby("Ada")
    ada.page.goto(f"{ada.link}rules/")
    ada.page.locator("#own > summary").click()
    ada.page.locator("#common-full_house").click()
    expect(ada.page.locator("#own-aaabb")).to_be_visible()
    ada.open("Français")
    expect(ada.page.locator("html")).to_have_attribute("lang", "fr")
    expect(ada.page.locator("#points-aaabb")).to_be_attached()


def test_the_pad_shows_its_sheet_and_says_when_that_is_too_wide(table):
    names = [f"Player {number}" for number in range(7)]
    (ada,) = table("Ada", sharing=names, real_dice=True, preset="tavern", viewport=SMALLEST)
    for _undone in range(3):
        ada.page.locator("#points").fill("450")
        ada.move("Bank")
        expect(ada.page.locator(".paper tbody a").first).to_contain_text("+450")
        expect(ada.page.locator(".paper .sideways")).to_be_visible()
        ada.move("Undo")
    expect(ada.page.locator("#lines > li")).to_have_text(["Ada undid 3 entries."])
    ada.page.set_viewport_size({"width": 900, "height": 900})
    expect(ada.page.locator(".paper .sideways")).to_be_hidden()


def test_a_message_and_a_refusal_cover_nothing_of_the_table(table):
    ada, bo = table("Ada", "Bo", viewport=SMALLEST)
    bo.page.get_by_label("Message", exact=True).fill("Good luck! " * 20)
    bo.button("Send").click()
    toast = ada.page.locator("#toasts p")
    expect(toast).to_be_visible()
    box = toast.bounding_box()
    assert box["y"] + box["height"] <= ada.page.locator(".play").bounding_box()["y"]


def test_a_tv_says_that_its_link_was_replaced_and_takes_the_new_code(lobby, new_player):
    (ada,) = lobby("Ada")
    tv = new_player().enter(f"{ada.link}tv/")
    ada.confirm("Replace the invite link", ada.setting("Who can join"))
    tv.sees("The host has replaced this invite link.")
    tv.page.get_by_label("Room code or link").fill(ada.page.url)
    tv.submit("Show")
    tv.sees("Scan to join")
