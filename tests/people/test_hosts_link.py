"""Who the link that `serve` prints takes the host to be."""

import pytest

from games.people.services import host
from tests.support import person_id, reply_lost, sees, set_account, sign_in
from tests.visitor import Visitor

AT_SERVER = {"HTTP_HOST": "localhost:8000"}
LAN = {"HTTP_HOST": "192.168.1.20:8000", "SERVER_NAME": "192.168.1.20"}


@pytest.fixture
def link():
    return f"/link/{host.make_link()}/host/"


def offered():
    return [person.name for person in host.candidates()]


@pytest.mark.parametrize(
    ("way", "is_host"),
    [
        (AT_SERVER, True),
        (LAN | {"REMOTE_ADDR": "192.168.1.20"}, True),
        (LAN | {"REMOTE_ADDR": "192.168.1.21"}, False),
        (LAN | {"REMOTE_ADDR": "192.168.1.21", "HTTP_HOST": "192.168.1.21"}, False),
        (AT_SERVER | {"REMOTE_ADDR": "192.168.1.21"}, False),
        (AT_SERVER | {"HTTP_X_FORWARDED_FOR": "203.0.113.9"}, False),
    ],
)
def test_only_a_browser_on_the_serving_computer_is_the_hosts(way, is_host):
    Visitor(**AT_SERVER).create_room("Ada")
    Visitor(**way).create_room("Bo")
    assert ("Bo" in offered()) == is_host


def test_the_host_chooses_among_those_who_played_there_and_no_others(link):
    ada = Visitor(**AT_SERVER).create_room("Ada")
    bo, cy = Visitor(ada.code, **AT_SERVER).join("Bo"), Visitor(ada.code).join("Cy")
    phone = Visitor(ada.code)
    assert "play as Bo" in sees(phone, link)
    phone.client.post(f"/link/{host.make_link()}/host/", {"person": person_id(cy)})
    assert phone.state()["you"] == []
    phone.client.post(link, {"person": person_id(bo)})
    assert phone.state()["you"] == [1]
    assert phone.client.get(link).url == "/"
    assert Visitor().client.get(link).status_code == 404


def test_where_no_device_is_known_the_first_player_is_offered_and_may_be_declined(seated, link):
    ada, _bo = seated("Ada", "Bo")
    assert offered() == ["Ada"]
    browser = Visitor(ada.code)
    browser.client.get(link)
    browser.client.post(link, {"person": "new"})
    assert browser.join("Cy").state()["you"] == [2]
    assert offered() == ["Cy"]


def test_the_host_is_followed_through_a_sign_in(seated, link):
    (ada,) = seated("Ada")
    set_account(ada, "ada")
    browser = Visitor()
    browser.client.get(link)
    browser.client.post(link)
    assert offered() == []
    sign_in(browser, "ada")
    assert offered() == ["Ada"]


def test_neither_a_lost_reply_nor_a_wrong_tap_spends_it(seated, link):
    (ada,) = seated("Ada")
    browser = Visitor(ada.code)
    browser.client.get(link)
    with reply_lost(browser):
        browser.client.post(link, {"person": person_id(ada)})
    browser.client.post(link, {"person": "new"})
    assert Visitor().client.post(link).status_code == 404
    assert "play as Ada" in sees(browser, link)
    browser.client.post(link, {"person": person_id(ada)})
    assert browser.state()["you"] == [0]
