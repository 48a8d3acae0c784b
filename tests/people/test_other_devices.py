"""What a password, a merge or signing out does to a person's other devices."""

import pytest

from games.models import Person
from tests.people.old_sessions import as_before_devices
from tests.support import PASSWORD, Page, bank, device_link, person_id, sees, set_account, sign_in
from tests.visitor import Visitor

SIGNED_OUT = "Your password was changed, so this device was signed out."


@pytest.fixture(params=["with a device", "with an old session"])
def link(request):
    """`link(phone, ada)`: the phone becomes Ada, now or under the release before devices."""

    def follow(phone, person):
        phone.client.post(device_link(person), follow=True)
        return as_before_devices(phone) if "old" in request.param else phone

    return follow


def change_password(visitor):
    set_account(visitor, "ada", "another one", current_password=PASSWORD)


def test_a_first_password_signs_nobody_out(playing, script, link):
    ada, _bo = playing("Ada", "Bo")
    phone = link(Visitor(ada.code), ada)
    set_account(ada, "ada")
    assert bank(script, phone)["scores"] == [1000, 0]


def test_a_merge_signs_nobody_out(playing, seated, script, link):
    (guest, _bo), (ada,) = playing("Guest", "Bo"), seated("Ada")
    phone = link(Visitor(guest.code), guest)
    guest.client.post(device_link(ada))
    guest.me("merge")
    assert bank(script, phone)["scores"] == [1000, 0]


def test_a_guest_who_is_merged_elsewhere_still_waits_on_this_device(seated, link):
    (guest,), (ada,), (cy,) = seated("Guest"), seated("Ada"), seated("Cy")
    tablet = link(link(Visitor(guest.code), guest), cy)
    guest.client.post(device_link(ada))
    guest.me("merge")
    tablet.me("sign-out")
    assert tablet.state()["you"] == [0]


def test_a_merge_that_is_sent_twice_takes_only_the_guest_that_it_named(seated):
    (tablet,), (second,), (ada,) = seated("First"), seated("Second"), seated("Ada")
    tablet.client.post(device_link(second))
    tablet.client.post(device_link(ada))
    form = {name: Page(tablet.client.get("/me/")).value(name) for name in ("person", "guest")}
    for _ in range(2):
        tablet.client.post("/me/merge/", form)
    assert sorted(Person.objects.values_list("name", flat=True)) == ["Ada", "First"]


def test_a_new_password_steps_other_devices_back_to_their_guests_and_tells_both(seated, link):
    (ada,), (tablet,) = seated("Ada"), seated("Guest")
    set_account(ada, "ada")
    link(tablet, ada)
    change_password(ada)
    assert "Your other devices are signed out" in sees(ada, "/me/")
    assert SIGNED_OUT not in sees(ada)
    assert tablet.state()["you"] == [0]
    assert f"{SIGNED_OUT} It plays as Guest again." in sees(tablet)


@pytest.mark.parametrize(
    "answer",
    [
        lambda phone: phone.client.post("/me/dismiss/"),
        lambda phone: sign_in(phone, "ada", "another one"),
        lambda phone: phone.join("Bo"),
    ],
    ids=["OK", "signing in", "joining"],
)
def test_the_news_stays_until_it_is_answered(seated, answer):
    (ada,) = seated("Ada")
    set_account(ada, "ada")
    sign_in(phone := Visitor(ada.code), "ada")
    change_password(ada)
    assert SIGNED_OUT in sees(phone)
    assert SIGNED_OUT in sees(phone, "/")
    answer(phone)
    assert SIGNED_OUT not in sees(phone)


@pytest.mark.parametrize(
    ("page", "reached"), [("/games/", "/games/"), ("//elsewhere.example/", "/"), ("me", "/")]
)
def test_ok_leads_back_to_a_page_of_this_site(client, page, reached):
    assert client.post("/me/dismiss/", {"next": page}).url == reached


def test_a_link_made_before_a_new_password_no_longer_works(seated, client):
    (ada,) = seated("Ada")
    set_account(ada, "ada")
    made_before = device_link(ada)
    change_password(ada)
    assert client.post(made_before).status_code == 404


def test_a_linked_guest_can_sign_out_and_the_other_device_stays(seated):
    (ada,) = seated("Ada")
    assert "Sign out" not in sees(ada, "/me/")
    phone = Visitor(ada.code)
    phone.client.post(device_link(ada), follow=True)
    assert "Yes, sign out" in sees(phone, "/me/")
    phone.me("sign-out")
    phone.client.post("/me/come-back/")
    assert (ada.state()["you"], phone.state()["you"]) == ([0], [])


def test_a_guest_who_signs_out_of_their_last_device_can_come_back(seated):
    (ada,) = seated("Ada")
    ada.me("sign-out")
    assert person_id(ada) is None
    assert "Play as Ada again" in sees(ada, "/me/")
    ada.client.post("/me/come-back/")
    assert ada.state()["you"] == [0]
