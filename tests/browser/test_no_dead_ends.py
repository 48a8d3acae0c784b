"""Lost cookies, absent hosts and idle movers, as the people in the room see them."""

import pytest
from playwright.sync_api import expect

pytestmark = pytest.mark.slow

FARKLE = "223346"


def test_someone_who_lost_their_cookie_joins_under_their_name(table, new_player, script, misses):
    ada, bo = table("Ada", "Bo")
    script.will_roll(FARKLE)
    ada.roll()
    bo.page.close()
    misses(ada, "Bo", "Bo is away.")
    again = new_player().join(ada.link, "Bo")
    again.sees("The host has been asked whether you are Bo")
    ada.sees("Is this Bo?")
    assert ada.violations() == again.violations() == []
    ada.submit("Yes, it’s them")
    expect(again.page.locator("#lines")).to_contain_text("The host gave Bo’s seat")
    again.roll()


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
    script.advance(300)
    cy.open("Players")
    expect(cy.button("Take over as host")).to_be_visible()
    assert fetched == []
    cy.submit("Take over as host")
    expect(bo.page.locator("#lines")).to_contain_text("Cy has taken over as host")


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
    ada.button("🔥").click()
    expect(bo.page.locator("#lines")).to_contain_text("Ada 🔥")
