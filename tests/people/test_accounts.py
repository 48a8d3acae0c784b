"""An optional password, and what becomes of a device's guest at signing in and out."""

import pytest

from games.models import Person
from games.signals import RightsChanged
from tests.support import (
    PASSWORD,
    Page,
    device_link,
    nothing_changes,
    own_results,
    person_id,
    refused,
    room_of,
    seat,
    sees,
    set_account,
    sign_in,
    start,
    win,
)
from tests.visitor import Visitor


@pytest.fixture
def ada(seated):
    """The host of a room, with the username "ada"."""
    (host,) = seated("Ada")
    assert set_account(host, "ada").status_code == 302
    return host


def test_a_password_brings_my_seats_to_any_device(ada):
    phone = Visitor(ada.code)
    assert sign_in(phone, " ADA ").url == "/"
    assert phone.state()["you"] == ada.state()["you"] == [0]


@pytest.mark.parametrize(("username", "password"), [("ada", "wrong"), ("nobody", PASSWORD)])
def test_a_wrong_name_and_a_wrong_password_get_the_same_answer(ada, username, password):
    phone = Visitor(ada.code)
    assert "do not match" in Page(sign_in(phone, username, password)).alert
    assert phone.state()["you"] == []


@pytest.mark.parametrize(
    ("username", "password", "words"),
    [
        ("ＡDA", PASSWORD, "That username is taken."),
        ("\u200b", PASSWORD, "required"),
        ("ﷺ" * 40, PASSWORD, "at most 40 characters"),
        ("bo", "short", "at least 8 characters"),
        ("bo", "password", "too common"),
    ],
)
def test_an_account_that_cannot_be_says_why(ada, username, password, words):
    bo = Visitor(ada.code).join("Bo")
    with nothing_changes():
        reply = set_account(bo, username, password)
    assert reply.status_code == 400
    assert words in Page(reply).text
    assert bo.state()["you"] == [1]


def test_changing_the_password_needs_the_old_one_and_signs_other_devices_out(ada):
    phone = Visitor(ada.code)
    sign_in(phone, "ada")
    reply = set_account(ada, "ada", "another one", current_password="guess")
    assert "That is not your current password." in Page(reply).text
    set_account(ada, "ada", "another one", current_password=PASSWORD)
    assert (ada.state()["you"], phone.state()["you"]) == ([0], [])


def test_signing_out_takes_the_seat_from_this_device_and_closes_its_sockets(ada, saved):
    who = person_id(ada)
    with saved() as events:
        ada.me("sign-out")
    assert ada.state()["you"] == []
    assert RightsChanged(who) in events


def test_signing_in_names_the_devices_guest_games_and_merges_them_if_asked(ada, playing, script):
    guest, _ = playing("Guest", "Bo", preset="tavern")
    game = win(script, guest)["game"]
    guest.does("say", text="Mine")
    assert sign_in(guest, "ada").url == "/me/"
    assert "This device also played as Guest" in sees(guest, "/me/")
    assert "Guest, Bo" in sees(guest, "/me/")
    assert game not in ada.client.get("/games/").text
    guest.me("merge")
    assert game in ada.client.get("/games/").text
    assert room_of(guest).owner_id == person_id(ada)
    assert "Guest Mine" in sees(guest)
    assert "also played" not in sees(guest, "/me/")
    assert not Person.objects.filter(name="Guest").exists()


def test_merging_two_players_of_one_game_leaves_one_person_with_two_seats(ada, script):
    guest = Visitor(ada.code).join("Guest")
    start(script, ada)
    sign_in(guest, "ada")
    guest.me("merge")
    assert ada.state()["you"] == [0, 1]
    assert own_results(ada) == ["Ada"]


def test_a_merge_does_not_bring_back_someone_who_was_removed(ada, seated):
    (host,) = seated("Host")
    ada.code = host.code
    ada.join("Ada")
    host.does("remove", seat=seat("Ada"))
    guest = Visitor(host.code).join("Guest")
    sign_in(guest, "ada")
    guest.me("merge")
    assert host.state()["players"] == ["Host"]
    refused(ada, "join", 403, "removed you", name="Again")


@pytest.mark.parametrize("action", ["sign-out", "delete"])
def test_a_guest_who_was_not_merged_gets_the_device_back(ada, seated, action):
    (guest,) = seated("Guest")
    sign_in(guest, "ada")
    assert guest.state()["you"] == []
    guest.me(action)
    assert guest.state()["you"] == [0]


def test_two_guests_of_one_device_are_never_merged_unasked(ada, seated):
    (tablet,), (visiting,) = seated("First"), seated("Second")
    first, second = person_id(tablet), person_id(visiting)
    tablet.client.post(device_link(visiting))
    sign_in(tablet, "ada")
    for guest in (second, first):
        tablet.me("sign-out")
        assert person_id(tablet) == guest
    assert tablet.state()["you"] == [0]


def test_a_device_can_follow_a_link_back_to_the_guest_that_it_was(seated):
    (tablet,), (visiting,) = seated("First"), seated("Second")
    way_back = device_link(tablet)
    tablet.client.post(device_link(visiting))
    tablet.client.post(way_back)
    assert tablet.state()["you"] == [0]
    assert "also played as Second" in sees(tablet, "/me/")


def test_a_guest_who_has_left_their_room_is_still_offered_their_games(ada, playing, script):
    host, guest = playing("Host", "Guest")
    host.does("end")
    guest.does("leave", seat=seat("Guest"))
    sign_in(guest, "ada")
    assert "also played as Guest" in sees(guest, "/me/")
