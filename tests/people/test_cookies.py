"""A browser stays who it is, whatever happens to its cookies or to a reply."""

import pytest
from django.contrib.sessions.models import Session
from django.db import OperationalError, connection, transaction

from games.identity.browsers import cookie_name
from games.models import Device, Person
from tests.people.old_sessions import as_before_devices
from tests.support import (
    Page,
    device_link,
    person_id,
    reply_lost,
    rolled_back,
    sees,
    set_account,
    sign_in,
)
from tests.visitor import Visitor

DAY = 24 * 3600
FOREIGN = "0123456789abcdefghijklmnopqrstuv"


def copy_of(visitor, *names):
    copy = Visitor(visitor.code)
    for name in names or visitor.client.cookies:
        copy.client.cookies[name] = visitor.client.cookies[name].value
    return copy


def disk_full():
    """But for visits, whose failure would spoil the transaction that a test runs in."""

    def refuse_writes(execute, sql, *args):
        if sql.startswith(("INSERT", "UPDATE", "DELETE")) and "games_visit" not in sql:
            raise OperationalError("database or disk is full")
        return execute(sql, *args)

    return connection.execute_wrapper(refuse_writes)


@pytest.mark.parametrize("value", ["", FOREIGN, "a.b.c", "é" * 32, "x" * 3000])
def test_another_sites_sessionid_is_left_alone(seated, script, value):
    (ada,) = seated("Ada")
    bo = Visitor(ada.code)
    bo.client.cookies["sessionid"] = value
    bo.join("Bo").client.post(device_link(ada))
    script.advance(DAY)
    assert bo.state()["you"] == [0]
    assert {name for name in bo.client.cookies if "tenk" in name} == {cookie_name()}
    assert bo.client.cookies["sessionid"].value == value
    assert "sessionid" not in ada.client.cookies


def test_a_copy_in_sessionid_from_an_earlier_version_is_enough_and_never_overrules(seated):
    ada, bo = seated("Ada", "Bo")
    program = Visitor(ada.code)
    program.client.cookies["sessionid"] = ada.client.cookies[cookie_name()].value
    bo.client.cookies["sessionid"] = ada.client.cookies[cookie_name()].value
    assert (program.state()["you"], bo.state()["you"]) == ([0], [1])


@pytest.mark.parametrize("value", [None, FOREIGN, "nonsense"])
def test_an_open_page_still_posts_when_another_site_has_replaced_csrftoken(seated, value):
    bo = Visitor(seated("Ada")[0].code, enforce_csrf_checks=True)
    token = Page(bo.page()).value("csrfmiddlewaretoken")
    del bo.client.cookies["csrftoken"]
    if value:
        bo.client.cookies["csrftoken"] = value

    def status(origin, **fields):
        with rolled_back(bo):
            headers = {"Origin": origin} if origin else {}
            return bo.client.post(
                f"{bo.url}join/", {"name": "Bo", **fields}, headers=headers
            ).status_code

    assert status("http://testserver", csrfmiddlewaretoken=token) == 302
    assert status("http://testserver") == 403
    for origin in ("http://testserver:8001", "https://example.com", "null", None):
        assert status(origin, csrfmiddlewaretoken=token) == 403, origin


def test_a_program_may_send_whatever_csrftoken_holds(seated):
    bo = Visitor(seated("Ada")[0].code, enforce_csrf_checks=True)
    bo.page()
    bo.client.cookies["csrftoken"] = FOREIGN
    bo.does("join", name="Bo", csrfmiddlewaretoken=FOREIGN)


def test_two_installations_on_one_host_keep_their_own_players(seated, settings):
    (ada,) = seated("Ada")
    first_key, first_room = settings.SECRET_KEY, ada.code
    settings.SECRET_KEY = "another installation's"
    assert ada.state()["you"] == []
    ada.create_room("Ada")
    settings.SECRET_KEY, ada.code = first_key, first_room
    assert ada.state()["you"] == [0]


def test_a_stranger_gets_a_cookie_and_no_row(seated):
    bo = Visitor(seated("Ada")[0].code)
    assert cookie_name() in bo.page().cookies
    assert cookie_name() not in bo.page().cookies
    assert Device.objects.count() == 1


def test_a_post_without_cookies_does_not_replace_them(client):
    assert cookie_name() not in client.post("/me/name/", {"name": "Eve"}).cookies


def test_no_secret_is_stored(seated):
    (ada,) = seated("Ada")
    secret = ada.client.cookies[cookie_name()].value
    assert secret not in str([*Device.objects.values(), *Session.objects.values()])


def test_a_join_whose_reply_is_lost_holds_its_seat_and_may_be_repeated(seated):
    bo = Visitor(seated("Ada")[0].code)
    bo.page()
    for _ in range(2):
        with reply_lost(bo):
            bo.join("Bo")
    assert (bo.state()["players"], bo.state()["you"]) == (["Ada", "Bo"], [1])
    assert Person.objects.count() == 2


def test_a_room_whose_reply_is_lost_is_among_my_rooms():
    ada = Visitor()
    ada.client.get("/")
    with reply_lost(ada):
        ada.create_room("Ada")
    assert ada.url in ada.client.get("/").text


def test_a_sign_in_whose_reply_is_lost_leaves_the_guest_their_device(seated):
    (ada,), (guest,) = seated("Ada"), seated("Guest")
    with reply_lost(guest):
        guest.client.post(device_link(ada))
    assert guest.state()["you"] == [0]
    assert "Sign out" not in sees(ada, "/me/")


def test_a_copy_of_the_cookies_from_before_a_sign_in_gains_nothing(seated):
    (ada,), (guest,) = seated("Ada"), seated("Guest")
    set_account(ada, "ada")
    copy = copy_of(guest)
    sign_in(guest, "ada")
    assert person_id(copy) != person_id(ada)
    guest.me("merge")
    assert person_id(copy) is None


def test_a_backup_from_before_a_sign_in_still_knows_the_guest(seated):
    (ada,), (guest,) = seated("Ada"), seated("Guest")
    with transaction.atomic():
        guest.client.post(device_link(ada), follow=True)
        transaction.set_rollback(True)
    assert guest.state()["you"] == [0]


def test_the_cookies_last_400_days_and_use_renews_them_once_a_day(seated, script):
    (ada,) = seated("Ada")
    names = {cookie_name()}
    assert names.isdisjoint(ada.page().cookies)
    script.advance(DAY)
    reply = ada.page()
    for cookie in map(reply.cookies.get, names):
        assert (cookie["max-age"], cookie["httponly"]) == (400 * DAY, True)
    assert names.isdisjoint(ada.page().cookies)


@pytest.mark.parametrize("before_devices", [False, True])
def test_knowing_who_is_there_takes_one_query(seated, django_assert_num_queries, before_devices):
    (ada,) = seated("Ada")
    if before_devices:
        as_before_devices(ada).page()
    request = ada.client.get("/robots.txt").wsgi_request
    with django_assert_num_queries(1):
        assert request.user.name == "Ada"


@pytest.mark.parametrize("before_devices", [False, True])
def test_a_full_disk_stops_nobody_from_looking(seated, script, before_devices):
    (ada,) = seated("Ada")
    if before_devices:
        as_before_devices(ada)
    script.advance(DAY)
    with disk_full():
        assert "Start the game" in sees(ada)
        assert "Delete my data" in sees(ada, "/me/")
    assert ada.state()["you"] == [0]


def test_an_old_session_becomes_a_device_even_if_the_reply_is_lost(seated):
    ada = as_before_devices(*seated("Ada"))
    with reply_lost(ada):
        ada.page()
    ada.page()
    del ada.client.cookies["sessionid"]
    assert ada.state()["you"] == [0]
    assert (Device.objects.count(), Session.objects.count()) == (1, 0)


def test_an_old_session_outlives_a_start_with_the_wrong_key(seated, settings):
    ada, key = as_before_devices(*seated("Ada")), settings.SECRET_KEY
    settings.SECRET_KEY = "the wrong one"
    assert ada.state()["you"] == []
    settings.SECRET_KEY = key
    assert ada.state()["you"] == [0]
