"""A guest's name, and their other devices."""

import pytest

from games.models import DeviceLink
from tests.support import (
    Page,
    bank,
    device_link,
    nothing_changes,
    person_id,
    refused,
    reply_lost,
    seat,
    sees,
)
from tests.visitor import Visitor


def test_renaming_myself_renames_my_seat_in_every_room(playing):
    ada, bo = playing("Ada", "Bo")
    first = ada.code
    ada.create_room("Ada").join("Al")
    reply = ada.me("name", {"name": "Countess"}, follow=True)
    assert "You are now Countess." in Page(reply).text
    assert ada.state()["players"] == ["Countess", "Al"]
    assert (bo.code, bo.state()["players"]) == (first, ["Countess", "Bo"])


def test_a_room_where_the_name_is_taken_keeps_the_old_one(seated):
    ada, _ = seated("Ada", "Bo")
    reply = ada.me("name", {"name": "bo"}, follow=True)
    assert "except in rooms where someone already has that name" in Page(reply).text
    assert ada.state()["players"] == ["Ada", "Bo"]


def test_a_name_cannot_be_empty(seated):
    (ada,) = seated("Ada")
    with nothing_changes():
        reply = ada.me("name", {"name": " "})
    assert reply.status_code == 400
    assert "Type a name" in Page(reply).text


def test_a_seat_can_be_renamed_to_any_free_name(seated):
    ada, _ = seated("ada", "Bo")
    refused(ada, "rename", 409, "already called BO", seat=seat("ada"), name="BO")
    ada.does("rename", seat=seat("ada"), name="Ada")
    assert ada.state()["players"] == ["Ada", "Bo"]


def test_a_link_moves_a_seat_to_another_device_in_mid_game(playing, script):
    ada, _ = playing("Ada", "Bo")
    phone = Visitor(ada.code)
    phone.client.post(device_link(ada))
    assert bank(script, phone)["scores"] == [1000, 0]
    assert ada.state()["you"] == [0]


def test_a_preview_does_not_spend_the_link_and_a_post_does(seated):
    (ada,) = seated("Ada")
    link, preview = device_link(ada), Visitor(ada.code)
    assert "Play as Ada on this device?" in sees(preview, link)
    assert preview.state()["you"] == []
    assert Visitor().client.post(link).status_code == 302
    assert preview.client.post(link).status_code == 404
    assert "has been used, has run out" in sees(preview, link)
    assert preview.state()["you"] == []


def test_a_link_lasts_ten_minutes(seated, script, client):
    link = device_link(*seated("Ada"))
    script.advance(599)
    assert client.get(link).status_code == 200
    script.advance(1)
    assert client.post(link).status_code == 404


def test_showing_a_link_again_ends_no_other_and_none_is_stored(seated, client):
    (ada,) = seated("Ada")
    first, second = device_link(ada), device_link(ada)
    assert (client.get(first).status_code, client.get(second).status_code) == (200, 200)
    assert second.split("/")[2] not in str(list(DeviceLink.objects.values()))


def test_a_link_leaks_through_no_cache_referer_or_search_engine(seated, client):
    (ada,) = seated("Ada")
    for path in (device_link(ada), ada.url):
        headers = client.get(path).headers
        assert "no-store" in headers["Cache-Control"]
        assert (headers["Referrer-Policy"], headers["X-Robots-Tag"]) == ("same-origin", "noindex")


@pytest.mark.parametrize("action", ["name", "account", "link", "merge", "sign-out", "delete"])
def test_a_get_or_a_browser_with_no_cookie_does_nothing_to_anyone(seated, client, action):
    (ada,) = seated("Ada")
    with nothing_changes():
        assert ada.client.get(f"/me/{action}/").url == "/me/"
        assert client.post(f"/me/{action}/", {"name": "Eve"}).url == "/me/"
    assert ada.state()["you"] == [0]


def test_a_link_whose_reply_is_lost_works_again_for_that_browser_alone(seated):
    (ada,) = seated("Ada")
    link, phone = device_link(ada), Visitor(ada.code)
    phone.client.get(link)
    with reply_lost(phone):
        phone.client.post(link)
    assert Visitor().client.post(link).status_code == 404
    assert phone.client.get(link).status_code == 200
    phone.client.post(link)
    assert phone.state()["you"] == [0]
    assert "This device is already Ada." in Page(phone.client.get(link, follow=True)).text


def test_a_form_that_does_not_say_whom_it_is_about_changes_nothing(seated):
    (ada,) = seated("Ada")
    with nothing_changes():
        assert ada.client.post("/me/delete/").url == "/me/"


@pytest.mark.parametrize("path", ["/me/name/", "/me/account/", "/sign-in/"])
def test_a_refused_form_answers_in_json_where_that_is_asked_for(seated, path):
    (ada,) = seated("Ada")
    reply = ada.client.post(
        path, {"person": person_id(ada)}, headers={"Accept": "application/json"}
    )
    assert reply.status_code == 400 and reply.json()["error"]
