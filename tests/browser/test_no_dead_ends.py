"""Lost cookies, absent hosts and idle movers, as the people in the room see them."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

FARKLE = "223346"


def test_someone_who_lost_their_cookie_taps_their_name(table, new_player, script):
    ada, bo = table("Ada", "Bo")
    script.will_roll(FARKLE)
    ada.roll()
    again = new_player().enter(ada.link)
    again.submit("I am Bo")
    again.sees("Ada can confirm that it is you")
    ada.sees("Is this Bo?")
    assert ada.violations() == again.violations() == []
    ada.submit("Yes, it’s them")
    expect(again.page.locator("#lines")).to_contain_text("Ada confirmed that a new device is Bo’s.")
    again.roll()
    bo.sees("Ada gave Bo’s seat and its games to another device too.")
    assert bo.violations() == []
    bo.confirm("Undo", bo.page.locator(".veto"))
    expect(again.button("I am Bo")).to_be_visible()


def test_gran_scans_her_seat_while_the_room_changes(lobby, new_player):
    (ada,) = lobby("Ada", sharing=["Gran"])
    ada.submit("Give Gran their seat", ada.member("Gran"))
    link = ada.page.get_by_label("Link to the seat").input_value()
    assert ada.violations() == []
    new_player().join(ada.link, "Bo")
    expect(ada.page.locator(".members")).to_contain_text("Bo")
    ada.sees("Have Gran scan this")
    gran = new_player()
    gran.page.goto(link)
    gran.submit("Yes, that’s me")
    expect(gran.member("Gran")).to_contain_text("you")


def test_a_newcomers_page_does_not_keep_asking_for_chat_from_before_its_time(lobby, new_player):
    (ada,) = lobby("Ada")
    ada.open("Chat")
    ada.button("👏").click()
    expect(ada.page.locator("#lines")).to_have_text("Ada 👏")
    bo = new_player().join(ada.link, "Bo").enter(ada.link)
    fetched = []
    bo.page.on("request", lambda request: "again" in request.url and fetched.append(request))
    new_player().enter(ada.link)
    expect(bo.page.locator("[data-note=onlookers]")).to_contain_text("1 more")
    bo.page.wait_for_timeout(1000)
    assert fetched == []
    expect(bo.page.locator("#lines > li")).to_have_count(0)


def test_controls_appear_as_time_passes_and_no_page_is_fetched(table, script, misses):
    ada, bo, cy = table("Ada", "Bo", "Cy")
    fetched = []
    cy.page.on("request", lambda request: request.url == cy.link and fetched.append(request))
    ada.page.close()
    misses(cy, "Ada", "Ada is away.")
    cy.sees("unless they have been away for a minute")
    expect(cy.text("Skip their turn")).to_be_hidden()
    script.advance(61)
    cy.text("Skip their turn").click()
    cy.move("Yes, skip it")
    bo.sees("Ada was skipped")
    assert fetched == []


def test_an_idle_mover_is_away_until_they_pick_a_die(table, script):
    ada, bo = table("Ada", "Bo")
    script.will_roll("111234")
    ada.roll()
    script.advance(121)
    bo.sees("Ada is away.")
    ada.sees("you count as away")
    ada.dice.first.click()
    expect(bo.text("Ada is away.")).to_be_hidden()
    expect(ada.text("you count as away")).to_be_hidden()


def test_a_shared_phone_chats_as_whoever_it_was_passed_to(table, script):
    ada, bo = table("Ada", "Bo", sharing=["Al"])
    script.will_roll(FARKLE, FARKLE)
    ada.roll()
    bo.roll()
    ada.sees("Pass this to Al")
    ada.button("👏").click()
    expect(bo.page.locator("#lines")).to_have_text("Al 👏")
    ada.page.get_by_label("Speaking as").select_option(label="Ada")
    ada.enter(ada.link)
    ada.button("🔥").click()
    expect(bo.page.locator("#lines")).to_contain_text("Ada 🔥")
