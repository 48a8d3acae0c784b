"""People come, go, chat and share devices, and the player's pick is never disturbed."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import PHONE

pytestmark = pytest.mark.slow

FARKLE = "223346"


def test_three_quick_taps_pick_three_dice_and_the_others_see_them(table, script):
    ada, bo = table("Ada", "Bo", has_touch=True, is_mobile=True, viewport=PHONE)
    script.will_roll("212151")
    ada.roll()
    boxes = [ada.dice.nth(place).bounding_box() for place in (1, 3, 5)]
    for box in boxes:
        ada.page.touchscreen.tap(box["x"] + 30, box["y"] + 30)
    expect(ada.picked).to_have_count(3)
    expect(ada.button("Roll 3 dice 2 in 7 to lose 1,000")).to_be_enabled()
    expect(bo.picked).to_have_count(3)
    expect(bo.dice.first).to_be_disabled()
    for place, box in zip((1, 3, 5), boxes, strict=True):  # It only straightens, and lifts.
        assert abs(ada.dice.nth(place).bounding_box()["x"] - box["x"]) < 10


def test_an_arrival_and_a_chat_line_clear_neither_a_pick_nor_a_draft(table, new_player, script):
    ada, bo = table("Ada", "Bo")
    script.will_roll("111234")
    ada.roll()
    ada.pick_best()
    draft = ada.page.get_by_label("Message", exact=True)
    draft.fill("half a thou")
    cy = new_player().join(ada.link, "Cy")
    ada.sees("Cy is watching.")
    bo.page.get_by_label("Message", exact=True).fill("<b>go</b> on!")
    bo.button("Send").click()
    expect(ada.page.locator("#lines")).to_have_text("Bo <b>go</b> on!")
    expect(ada.picked).to_have_count(3)
    expect(bo.picked).to_have_count(3)
    expect(draft).to_have_value("half a thou")
    expect(draft).to_be_focused()
    ada.move("Bank 1,000")

    ada.submit("Deal them in")
    expect(cy.seat("Cy")).to_contain_text("you")


def test_a_player_leaves_on_anothers_turn_and_one_on_their_own(table, script):
    ada, bo, cy, di = table("Ada", "Bo", "Cy", "Di")
    script.will_roll("111234")
    ada.roll()
    ada.pick_best()
    cy.confirm("Resign", cy.member("Cy"))
    expect(ada.seat("Cy")).to_contain_text("out")
    ada.move("Bank 1,000")

    script.will_roll("111234")
    bo.roll()
    bo.confirm("Leave the room", bo.member("Bo"))
    di.sees("Bo left the game")
    di.sees("Your turn")
    assert di.state()["turn_points"] == 0


def test_two_seats_share_one_device_beside_a_remote_player(lobby, script):
    ada, bo = lobby("Ada", "Bo")
    ada.open("Add players or a bot")
    ada.page.get_by_label("Their names").fill("Kit")
    ada.submit("Add")
    ada.start(script, 3)
    script.will_roll(FARKLE, FARKLE, "111234")
    ada.roll()
    bo.roll()
    ada.sees("Pass this to Kit")
    ada.roll()
    ada.bank_best()
    expect(bo.seat("Kit")).to_contain_text("1,000")
    assert ada.state()["you"] == [0, 2]


def test_a_seat_moves_to_a_new_browser(table, new_player, script):
    ada, bo = table("Ada", "Bo")
    script.will_roll("111234")
    ada.roll()
    ada.open("More")
    ada.open("Move to another device")
    ada.submit("Make a link")
    link = ada.page.get_by_label("Link for your other device").input_value()
    tablet = new_player()
    tablet.page.goto(link)
    tablet.submit("Yes, that’s me")
    with tablet.page.expect_navigation():
        tablet.open("Your turn")
    tablet.bank_best()
    bo.sees("Ada banked 1,000")
    bo.page.goto(link)
    bo.sees("This link has been used")


def test_a_removed_player_is_told_and_a_new_link_reaches_those_who_stay(table):
    ada, bo, cy = table("Ada", "Bo", "Cy")
    ada.confirm("Remove", ada.member("Cy"))
    cy.sees("The host removed you from this room.")
    ada.confirm("Replace the invite link", ada.setting("Who can join"))
    cy.sees("The host has replaced this invite link.")
    assert ada.page.url != ada.link
    expect(bo.page).to_have_url(ada.page.url)


def test_the_arrows_reorder_the_seats_in_place_and_save_sends_the_order(lobby):
    (ada,) = lobby("Ada", sharing=["Bo", "Cy"])
    ada.setting("Order and who starts")
    ada.button("Move Cy up").click()
    ada.page.keyboard.press("Enter")
    expect(ada.button("Move Cy down")).to_be_focused()
    assert not ada.violations()
    ada.submit("Save the order")
    assert ada.state()["players"] == ["Cy", "Ada", "Bo"]


def test_a_real_dice_game_with_an_undo(new_player, script):
    ada = new_player()
    ada.page.goto("/")
    ada.page.get_by_label("Your name").fill("Ada")
    ada.choose_rules("short")
    ada.text("Keep score for real dice").click()
    ada.submit("I play too")
    bo = new_player(locale="pt-BR").join(ada.page.url, "Bo")  # English words, and 1.250
    ada.start(script, 2)

    expect(ada.button("Farkle")).to_be_in_viewport(ratio=1)
    for key in "1230":
        ada.button(key).click()
    ada.button("Bank").click()
    ada.sees("1,230 cannot be scored")
    ada.page.get_by_label("Points for Ada").fill(" 1.250 ")
    ada.move("Bank")
    expect(bo.seat("Ada")).to_contain_text("1.250")
    expect(ada.page.get_by_label("Points for Bo")).to_be_empty()
    ada.move("Farkle")
    bo.sees("Bo farkled")
    bo.move("Undo")
    expect(ada.page.locator("#lines")).to_have_text("Bo undid the last entry.")
    bo.page.get_by_text("Add up combinations").click()
    bo.button("Straight +3.000").click()
    bo.button(re.compile(r"4× ?1 \+2.000")).click()
    bo.button("Bank").click()
    bo.sees("5.000 is a very big turn.")
    bo.move("Bank")
    ada.sees("Last round!")
    ada.move("Farkle")
    ada.sees("Bo wins!")
    assert bo.state()["scores"] == [1250, 5000]


def test_sounds_play_until_muted_and_the_title_calls_the_player(table, script):
    ada, bo = table("Ada", "Bo")
    bo.page.add_init_script(
        """window.notes = 0;
        const start = OscillatorNode.prototype.start;
        OscillatorNode.prototype.start = function (at) { notes++; start.call(this, at); };"""
    )
    bo.page.reload()
    bo.button("🍀").click()
    expect(bo.page).to_have_title("Ten Thousand")
    script.will_roll(FARKLE, FARKLE)
    ada.roll()
    expect(bo.page).to_have_title("Your turn! · Ten Thousand")
    assert bo.page.evaluate("notes") > 0

    bo.open("More")
    bo.page.get_by_label("Sounds").uncheck()
    bo.page.reload()
    expect(bo.page.get_by_label("Sounds")).not_to_be_checked()
    bo.roll()
    assert bo.page.evaluate("notes") == 0


def test_the_site_can_be_installed_on_a_home_screen(new_player):
    page = new_player().page
    page.goto("/")
    manifest = page.context.new_cdp_session(page).send("Page.getAppManifest")
    assert manifest["errors"] == []
    assert manifest["manifest"]["display"] == "kStandalone"
    assert [page.request.get(icon["url"]).status for icon in manifest["manifest"]["icons"]] == [
        200,
        200,
    ]
