"""Phones sleep, networks fail and servers restart. None of it costs a seat or a pick."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.scripts import FARKLE, KEEP_SOCKETS

pytestmark = pytest.mark.slow


def test_a_reconnect_while_the_old_socket_is_still_open(table, script):
    ada, bo = table("Ada", "Bo")
    bo.page.add_init_script(KEEP_SOCKETS)
    bo.enter(bo.link)
    bo.sees("Ada starts")
    bo.page.wait_for_function("() => sockets[0].readyState === 1")
    bo.page.evaluate("sockets[0].goSilent(); dispatchEvent(new Event('online'))")
    script.will_roll(FARKLE, "111234")
    ada.roll()
    bo.sees("Your turn")
    bo.page.wait_for_function("() => sockets[1]?.readyState === 1 && sockets[0].readyState === 1")

    bo.page.evaluate("WebSocket.prototype.close.call(sockets[0])")
    bo.page.wait_for_function("() => sockets[0].readyState === 3")
    script.advance(5)
    bo.roll()
    bo.bank_best()
    ada.page.reload()
    expect(ada.member("Bo")).to_contain_text("here")


def test_the_game_goes_on_by_polling_where_sockets_are_blocked(lobby, new_player, script):
    (ada,) = lobby("Ada")
    bo = new_player()
    bo.page.route_web_socket("**/ws/**", lambda socket: socket.close())
    bo.join(ada.link, "Bo")
    ada.start(script, 2)
    script.will_roll(FARKLE, "111234")
    ada.roll()
    bo.roll()
    bo.bank_best()
    expect(ada.seat("Bo")).to_contain_text("1,000")
    ada.button("👏").click()
    expect(bo.page.locator("#lines")).to_contain_text("Ada 👏")
    expect(bo.page.locator("#offline")).to_be_hidden()


def test_a_server_restart_comes_back_to_the_same_dice_unaided(table, script, server):
    ada, bo = table("Ada", "Bo")
    script.will_roll("111234")
    ada.roll()
    ada.pick_best()
    server.kill()
    ada.sees("You are offline")
    ada.button("Bank 1,000 Gets you on the board").click()
    ada.sees("That could not be sent")
    server.start()
    expect(ada.page.locator("#offline")).to_be_hidden()
    assert ada.state()["scores"] == [0, 0]  # the move was not kept to be sent late
    ada.move("Bank 1,000")
    expect(bo.seat("Ada")).to_contain_text("1,000")


def test_a_second_tab_holds_the_same_seat(table, script):
    ada, _bo = table("Ada", "Bo")
    tab = type(ada)(ada.page.context.new_page())
    tab.page.goto(ada.link)
    script.will_roll("111234")
    ada.roll()
    tab.bank_best()
    ada.sees("Ada banked 1,000")


def test_a_double_click_is_one_move(table, script):
    (ada,) = table("Ada")
    before = ada.state()["version"]
    script.will_roll(FARKLE)
    ada.button("Roll 6 dice").dblclick(delay=150)
    ada.sees("Ada farkled")
    assert ada.state()["version"] == before + 1


def test_the_host_goes_offline_and_the_others_play_on(lobby, script, misses):
    ada, bo, cy = lobby("Ada", "Bo", "Cy")
    ada.page.close()
    misses(bo, "Ada", "The host is away, so anyone can start a game")
    script.will_roll("61", "111234", FARKLE)
    bo.submit("Start the game")
    bo.roll()
    bo.bank_best()
    cy.roll()
    bo.sees("Your turn")
    assert bo.state()["players"] == ["Bo", "Cy"]


def test_a_bot_stands_in_until_its_player_returns(table, script, misses):
    ada, bo = table("Ada", "Bo")
    script.will_roll(FARKLE, FARKLE)
    ada.roll()
    bo.page.goto("/")
    misses(ada, "Bo", "Bo is away.")
    ada.open("More choices")
    ada.submit("Let a bot stand in")
    ada.sees("Bo farkled")
    expect(ada.seat("Bo")).to_contain_text("bot plays")
    bo.page.goto(bo.link)
    expect(ada.seat("Bo")).not_to_contain_text("bot plays")


def test_the_timer_counts_down_and_banks_the_best_keep(lobby, script):
    ada, bo = lobby("Ada", "Bo")
    ada.set("Turn timer", "15 seconds")
    # The server always says 15, so only the page can count down from there.
    with script.clock_stopped():
        ada.start(script, 2)
        script.will_roll("111523")
        ada.roll()
        expect(bo.dice.first).to_have_value("1")
        expect(bo.page.get_by_role("timer")).to_have_text(re.compile(r"^(1[0-3]|\d)$"))
        script.advance(15)
        bo.sees("Time ran out: 1,050 banked for Ada")
