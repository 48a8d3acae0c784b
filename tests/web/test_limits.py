"""Each limit is spent to its last try by hand, and then met through the site."""

import pytest

from games.models import Game
from games.web.limits import Limit
from tests.support import (
    Page,
    bank,
    device_link,
    nothing_changes,
    person_id,
    refused,
    rules_form,
    sees,
    set_account,
    sign_in,
)
from tests.visitor import Visitor

pytestmark = pytest.mark.usefixtures("limits")

HERE, ELSEWHERE = "127.0.0.1", "192.0.2.7"


def spend(limit, who, *, used=0):
    """Leave one try, where `used` are gone already."""
    for _ in range(limit.most - used - 1):
        limit.spend(who)


def create(address=HERE):
    return Visitor(REMOTE_ADDR=address).client.post("/rooms/", {"name": "Ada"})


def test_rooms_are_limited_by_address_for_an_hour(script):
    spend(Limit.ROOMS, HERE)
    assert create().status_code == 302
    with nothing_changes():
        reply = create()
    assert reply.status_code == 429
    assert "Too many rooms" in Page(reply).alert
    assert create(ELSEWHERE).status_code == 302
    script.advance(3600)
    assert create().status_code == 302


@pytest.mark.parametrize(
    ("counted", "first", "same", "other"),
    [
        ("2001:db8::/64", "2001:db8::1", "2001:db8::beef:2", "2001:db8:0:1::1"),
        (ELSEWHERE, ELSEWHERE, f"::ffff:{ELSEWHERE}", "::ffff:192.0.2.8"),
    ],
)
def test_one_households_addresses_count_together(counted, first, same, other):
    spend(Limit.ROOMS, counted)
    assert [create(address).status_code for address in (first, same, other)] == [302, 429, 302]


def test_new_guests_are_limited_and_known_ones_are_not(seated):
    (ada,) = seated("Ada")
    spend(Limit.GUESTS, HERE, used=1)
    bo = Visitor(ada.code).join("Bo")
    refused(Visitor(ada.code), "join", 429, "Too many new players", name="Cy")
    assert bo.join("Bea").state()["you"] == [1, 2]


def test_chat_is_limited_for_each_person(seated):
    ada, bo = seated("Ada", "Bo")
    spend(Limit.CHAT, person_id(ada))
    ada.does("say", text="One")
    refused(ada, "say", 429, "chatting too fast", text="Two")
    bo.does("say", text="Three")


def test_changes_are_limited_and_moves_are_not(playing):
    (ada,) = playing("Ada")
    spend(Limit.CHANGES, person_id(ada), used=1)
    ada.does("lock", locked="on")
    refused(ada, "lock", 429, "too many changes")
    assert ada.me("name", {"name": "Eve"}).status_code == 429
    assert ada.try_move("roll").status_code == 302


def test_solves_are_limited_and_play_goes_on_without_them(seated, script, solves):
    (ada,) = seated("Ada")
    spend(Limit.SOLVES, person_id(ada))
    for target in (7350, 7450):
        ada.does("rules", **rules_form(target=target))
        ada.does("start")
        bank(script, ada)
        ada.does("end")
    assert [rules.target for rules in solves] == [7350]
    assert Game.objects.count() == 2


def test_signing_in_is_limited_even_with_the_right_password_or_link(seated):
    (ada,) = seated("Ada")
    set_account(ada, "ada")
    link, phone = device_link(ada), Visitor(ada.code)
    spend(Limit.SIGN_INS, HERE, used=1)
    assert phone.client.post("/link/wrong/").status_code == 404
    assert sign_in(phone, "ada", "wrong").status_code == 400
    for reply in (sign_in(phone, "ada"), phone.client.post(link)):
        assert reply.status_code == 429
        assert "Too many tries at signing in" in Page(reply).text
    assert phone.state()["you"] == []


def test_forty_people_at_one_address_may_all_sign_in(seated):
    (ada,) = seated("Ada")
    set_account(ada, "ada")
    for _ in range(40):
        assert Visitor().client.post(device_link(ada)).status_code == 302
        assert sign_in(Visitor(), "ada").status_code == 302


def test_even_right_passwords_have_a_limit_since_each_is_slow_to_check(seated):
    (ada,) = seated("Ada")
    set_account(ada, "ada")
    spend(Limit.PASSWORDS, HERE, used=1)
    assert [sign_in(Visitor(), "ada").status_code for _ in range(2)] == [302, 429]


def test_guessing_codes_shuts_out_the_address_but_not_the_rooms_members(seated):
    (ada,) = seated("Ada")
    spend(Limit.WRONG_CODES, HERE)
    assert Visitor("ABCDEFGHJ").page().status_code == 404
    for code in ("ABCDEFGHJ", ada.code):
        assert Visitor(code).page().status_code == 429
        assert "Too many wrong codes" in sees(Visitor(), f"/?code={code}")
    assert ada.page().status_code == 200
    assert Visitor(ada.code, REMOTE_ADDR=ELSEWHERE).page().status_code == 200


def test_limits_can_be_turned_off(settings):
    spend(Limit.ROOMS, HERE)
    settings.RATE_LIMITS = False
    assert [create().status_code for _ in range(2)] == [302, 302]
