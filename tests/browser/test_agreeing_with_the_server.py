"""Whatever happens to the page or the server, the screen ends up showing what is so."""

import sqlite3
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.player import Player
from tests.browser.scripts import KEEP_SOCKETS

pytestmark = pytest.mark.slow


def copy_database(source, target):
    with closing(sqlite3.connect(source)) as old, closing(sqlite3.connect(target)) as new:
        old.backup(new)


@pytest.mark.parametrize("sockets", [True, False], ids=["by socket", "by polling"])
def test_an_open_page_follows_a_restore(table, script, server, tmp_path, sockets):
    (ada,) = table("Ada")
    if not sockets:
        ada.page.route_web_socket("**/ws/**", lambda socket: socket.close())
        ada.page.reload()
    database, backup = server.data_dir / "tenk.sqlite3", tmp_path / "backup"
    copy_database(database, backup)
    script.will_roll("111234")
    ada.roll()
    ada.bank_best()
    expect(ada.seat("Ada")).to_contain_text("1,000")
    server.stop()
    copy_database(backup, database)
    server.start()
    expect(ada.seat("Ada")).not_to_contain_text("1,000")
    ada.roll()


def test_picks_outlive_a_reload_on_either_side(table, script):
    ada, bo = table("Ada", "Bo")
    script.will_roll("111234")
    ada.roll()
    ada.pick_best()
    expect(bo.picked).to_have_count(3)
    for player in (ada, bo):
        player.page.reload()
        expect(player.picked).to_have_count(3)
    ada.move("Bank 1,000")


def test_a_tap_on_a_dead_line_is_answered(table):
    (ada,) = table("Ada")
    ada.page.add_init_script(KEEP_SOCKETS)
    ada.page.reload()
    ada.page.wait_for_function("() => sockets[0].readyState === 1")
    ada.page.evaluate("sockets[0].goSilent()")
    ada.button("Roll 6 dice").click()
    ada.sees("Sending your move…")
    ada.sees("No answer came.")
    ada.roll()


def test_replacing_the_link_keeps_everyones_draft(table):
    ada, bo = table("Ada", "Bo")
    for player in (ada, bo):
        player.page.get_by_label("Message", exact=True).fill("half a thou")
    ada.confirm("Replace the invite link", ada.setting("Who can join"))
    expect(bo.page).to_have_url(ada.page.url)
    expect(bo.page.get_by_label("Invite link", exact=True)).to_have_value(ada.page.url)
    for player in (ada, bo):
        expect(player.page.get_by_label("Message", exact=True)).to_have_value("half a thou")
    bo.button("Send").click()
    expect(ada.page.locator("#lines")).to_have_text("Bo half a thou")


def test_the_slower_of_two_phones_enters_nothing_for_the_next_player(table):
    ada, bo = table("Ada", "Bo", real_dice=True)
    for key in "85":
        bo.button(key).click()
    ada.page.get_by_label("Points for Ada").fill("850")
    ada.move("Bank")
    bo.sees("Too late: that turn is over.")
    bo.button("0").click()
    bo.button("Bank").click()
    bo.sees("Its last turn is now 850 for Ada.")
    expect(bo.page.get_by_label("Points for Bo")).to_be_empty()
    assert (bo.state()["scores"], bo.state()["to_move"]) == ([850, 0], 1)


def test_without_javascript_a_refreshing_page_has_no_box_to_type_in(table, new_player):
    _, bo = table("Ada", "Bo")
    jar = {cookie["name"]: cookie["value"] for cookie in bo.page.context.cookies()}
    page = new_player(jar, java_script_enabled=False).page
    page.goto(bo.link)
    expect(page.locator("#chat a[href='?panel=chat']")).to_be_visible()
    expect(page.get_by_label("Message", exact=True)).to_be_hidden()
    page.goto(f"{bo.link}?panel=chat")
    expect(page.get_by_label("Message", exact=True)).to_be_editable()


def test_two_tabs_of_the_mover_show_the_same_pick(table, script):
    ada, bo = table("Ada", "Bo")
    script.will_roll("111523")
    ada.roll()
    ada.pick_best()
    tab = Player(ada.page.context.new_page()).enter(ada.link)
    expect(tab.picked).to_have_count(4)
    tab.dice.nth(3).click()
    for player in (ada, bo):
        expect(player.picked).to_have_count(3)
    ada.move("Bank 1,000")


def test_a_double_tap_on_the_pad_is_one_entry(table):
    ada, _ = table("Ada", "Bo", real_dice=True)
    ada.page.clock.install()
    ada.page.clock.pause_at(time.time() + 5)
    ada.move("Farkle")
    expect(ada.button("Farkle")).to_be_disabled()
    ada.page.get_by_label("Points for Bo").fill("8000")
    ada.button("Bank").click()
    expect(ada.button("Bank")).to_be_disabled()
    ada.page.clock.run_for(1000)
    ada.move("Bank")
    assert ada.state()["scores"] == [0, 8000]
