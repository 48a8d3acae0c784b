"""Two phones, a shared phone, lost cookies and a lost reply."""

import httpx
import pytest
from playwright.sync_api import expect

from tests.support import PASSWORD

pytestmark = pytest.mark.slow


def link_to(phone, player):
    """From a second tab, so that the player's table stays open."""
    tab = player.page.context.new_page()
    tab.goto("/me/")
    tab.get_by_role("button", name="Make a link").click()
    phone.page.goto(tab.get_by_label("Link for your other device").input_value())
    phone.submit("Yes, that’s me")
    tab.close()


def save_password(player, username, password, current=None):
    player.page.goto("/me/")
    player.page.get_by_label("Username").fill(username)
    if current:
        player.page.get_by_label("Current password").fill(current)
    player.page.get_by_label("New password").fill(password)
    player.submit("Save")


def test_the_other_phone_plays_on_at_a_first_password_and_is_told_of_a_new_one(
    table, new_player, script
):
    ada, _bo = table("Ada", "Bo")
    phone = new_player().create_room("Guest")
    link_to(phone, ada)
    phone.sees("This device also played as Guest")
    phone.page.goto(ada.link)
    script.will_roll("111234")
    phone.roll()
    save_password(ada, "two-phones", PASSWORD)
    phone.bank_best()
    assert ada.state()["scores"] == [1000, 0]

    save_password(ada, "two-phones", "another one", current=PASSWORD)
    ada.sees("Your other devices are signed out")
    phone.sees("Your password was changed, so this device was signed out. It plays as Guest again.")
    assert phone.violations() == []
    phone.submit("OK")
    expect(phone.page).to_have_url(ada.link)
    expect(phone.page.locator(".signed-out")).to_have_count(0)
    assert phone.state()["you"] == [0]


def test_an_open_page_goes_on_when_another_site_replaces_djangos_cookies(lobby, server, script):
    ada, _bo = lobby("Ada", "Bo")
    foreign = {"value": "0123456789abcdefghijklmnopqrstuv", "url": server.url}
    ada.page.context.add_cookies([foreign | {"name": name} for name in ("sessionid", "csrftoken")])
    ada.start(script, 2)
    script.will_roll("111234")
    ada.roll()
    ada.bank_best()
    assert ada.state()["scores"] == [1000, 0]


def test_a_join_whose_reply_is_lost_has_taken_its_seat(lobby, new_player):
    (ada,), bo = lobby("Ada"), new_player()
    bo.link = ada.link

    def lose_the_reply(route):
        sent = route.request
        httpx.post(sent.url, content=sent.post_data, headers=sent.all_headers(), trust_env=False)
        route.fulfill(status=502, body="Bad gateway")

    bo.page.route("**/join/", lose_the_reply)
    bo.join(ada.link, "Bo")
    bo.sees("Bad gateway")
    assert (bo.state()["players"], bo.state()["you"]) == (["Ada", "Bo"], [1])
