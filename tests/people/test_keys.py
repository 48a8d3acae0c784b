"""A key: a lasting secret that signs any browser in."""

import pytest

from games.models import DeviceLink
from tests.support import (
    PASSWORD,
    Page,
    device_link,
    farkle,
    person_id,
    reply_lost,
    sees,
    set_account,
    start,
    win,
)
from tests.visitor import Visitor

JSON = {"Accept": "application/json"}
OFFER = "Keep your games safe"


def make_key(visitor, **fields):
    return visitor.client.post("/me/key/", fields, headers=JSON).json()["link"]


def key_form(visitor):
    page = Page(visitor.client.get("/me/"))
    return {name: page.value(name) for name in ("once", "seen")}


def opened(link, code):
    phone = Visitor(code)
    phone.client.post(link)
    return phone


@pytest.fixture
def ada(seated):
    return seated("Ada")[0]


def test_it_signs_in_any_number_of_browsers_for_ever_and_is_not_stored(ada, script):
    link = make_key(ada)
    assert link.split("/")[-2] not in str(list(DeviceLink.objects.values()))
    script.advance(3000 * 24 * 3600)
    assert "Play as Ada on this device?" in sees(Visitor(), link)
    assert [opened(link, ada.code).state()["you"] for _ in range(2)] == [[0], [0]]


@pytest.mark.parametrize(
    "typed",
    [
        lambda key: key,
        lambda key: f" {key[:4].lower()} {key[4:8]}-{key[8:]}\n",
        lambda key: "".join(chr(ord(character) + 0xFEE0) for character in key),
        lambda key: f"Mine: https://old-address.example.com/link/{key}/.",
    ],
    ids=["exactly", "in groups", "in wide letters", "as its link at an old address"],
)
def test_it_can_be_typed_or_pasted(ada, typed):
    phone, key = Visitor(ada.code), make_key(ada).split("/")[-2]
    assert phone.client.post("/sign-in/", {"key": typed(key), "next": ada.url}).url == ada.url
    assert phone.state()["you"] == [0]


@pytest.mark.parametrize(
    ("typed", "words"),
    [("", "Type your key first"), ("ABCD EFGH", "That has 8."), ("A" * 20, "no key of this site")],
)
def test_a_wrong_one_is_refused_with_the_cause(client, typed, words):
    reply = client.post("/sign-in/", {"key": typed})
    assert reply.status_code == 400 and words in Page(reply).text


def test_guessing_is_limited(ada, limits):
    statuses = [
        Visitor().client.post("/sign-in/", {"key": "A" * 20}).status_code for _ in range(31)
    ]
    assert statuses[-2:] == [400, 429]


def test_a_first_key_signs_nobody_out_and_a_new_one_signs_out_a_lost_phone(ada):
    lost = opened(device_link(ada), ada.code)
    old, spare = make_key(ada), device_link(lost)
    assert lost.state()["you"] == [0]
    new = make_key(ada)
    assert "Your key was replaced, so this device was signed out." in sees(lost)
    assert [Visitor().client.post(link).status_code for link in (old, spare, new)] == [
        404,
        404,
        302,
    ]
    assert (lost.state()["you"], ada.state()["you"]) == ([], [0])


def test_a_phone_on_which_the_guest_only_waits_is_signed_out_too(ada, seated):
    lost = opened(make_key(ada), ada.code)
    lost.client.post(device_link(seated("Thief")[0]))
    make_key(ada)
    lost.me("merge"), lost.me("sign-out")
    assert (lost.state()["you"], ada.state()["you"]) == ([], [0])


def test_other_devices_may_stay(ada):
    tablet = opened(old := make_key(ada), ada.code)
    make_key(ada, stay="on")
    assert (tablet.state()["you"], Visitor().client.post(old).status_code) == ([0], 404)


def test_changing_a_password_ends_it_and_a_first_password_does_not(ada):
    form = key_form(ada)
    link = make_key(ada, **form)
    set_account(ada, "ada")
    assert opened(link, ada.code).state()["you"] == [0]
    set_account(ada, "ada", "another long one", current_password=PASSWORD)
    assert ada.client.post("/me/key/", form).status_code == 409
    assert Visitor().client.post(link).status_code == 404


def test_a_reload_shows_the_same_key_and_an_old_form_brings_none_back(ada):
    form = key_form(ada)
    with reply_lost(ada):
        link = make_key(ada, **form)
    tablet = opened(link, ada.code)
    assert make_key(ada, **form) == link and tablet.state()["you"] == [0]
    new = make_key(ada, **key_form(ada))
    assert ada.client.post("/me/key/", form).status_code == 409
    assert [Visitor().client.post(one).status_code for one in (link, new)] == [404, 302]


def test_a_merged_guests_key_opens_the_person(ada, seated):
    (guest,) = seated("Guest")
    link = make_key(guest)
    guest.client.post(device_link(ada))
    guest.me("merge")
    assert person_id(opened(link, ada.code)) == person_id(ada)


def test_a_browser_that_is_nobody_has_none(client):
    assert client.post("/me/key/", headers=JSON).status_code == 403


def test_it_is_offered_once_after_a_first_game_to_someone_with_no_other_witness(seated, script):
    ada, bo = seated("Ada", "Bo", preset="tavern")
    start(script, ada)
    assert OFFER not in sees(ada)
    win(script, ada)
    assert (OFFER in sees(ada), OFFER in sees(bo)) == (True, False)
    start(script, ada)
    win(script, ada)
    assert OFFER not in sees(ada)


@pytest.mark.parametrize("answer", ["key", "no-key", "a password", "a regular"])
def test_the_offer_goes_once_it_is_answered_or_not_needed(seated, script, answer):
    ada, bo = seated("Ada", "Bo", preset="tavern")
    start(script, ada)
    if answer == "a regular":
        farkle(script, ada), farkle(script, bo)
    win(script, ada)
    if answer == "a password":
        set_account(ada, "ada")
    elif answer != "a regular":
        ada.me(answer)
    assert OFFER not in sees(ada)
