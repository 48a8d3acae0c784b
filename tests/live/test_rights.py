"""Who gets a socket, and when one that is open loses its rights."""

import re

import pytest

from games.live.audience import RIGHTS_CHANGED
from games.live.pacer import LOOKS
from tests.live.client import next_move


@pytest.fixture(params=["announced", "unannounced"])
def change(request, server, elsewhere, script):
    """`change(browser, act, socket)`: the act closes the socket, even if the event is lost."""

    def make(browser, act, socket):
        if request.param == "unannounced":
            browser.server = elsewhere
        assert act().status_code == 302
        browser.server = server
        if request.param == "unannounced":
            script.passes_until(lambda: not socket.is_open())
        assert socket.close_code() == RIGHTS_CHANGED

    return make


@pytest.mark.parametrize(
    "origin", ["http://elsewhere.example", "http://127.0.0.1:1", "http://127.0.0.1", "null"]
)
def test_a_socket_from_another_origin_is_refused(lobby, origin):
    (ada,) = lobby("Ada")
    assert ada.refusal(origin=origin) == (403, "A socket can only be opened from this site.")


def test_a_program_needs_no_origin_and_a_code_may_be_in_any_case(lobby):
    (ada,) = lobby("Ada")
    ada.code = ada.code.lower()
    assert ada.socket(origin=None).is_open()


@pytest.mark.parametrize(("code", "status"), [("234567892", 404), ("%00", 404), ("a/b", 404)])
def test_a_socket_to_no_room_is_refused(new_browser, code, status):
    assert new_browser(code).refusal()[0] == status


def test_an_onlooker_watches_and_cannot_move(table, new_browser):
    game = table("Ada")
    onlooker = new_browser(game.browsers[0].code)
    socket = onlooker.socket()
    socket.send(**next_move(onlooker.state()))
    assert "not playing" in socket.expect("error")["error"]
    assert onlooker.state()["version"] == socket.heard[0]["version"]


def test_a_television_is_nobody_even_on_a_players_computer(table):
    (ada,) = table("Ada").browsers
    tv = ada.socket(page="tv/")
    ada.does("say", text="Just between us").does("lock", locked=True)
    tv.table()
    tv.send(**next_move(ada.state()))
    assert "not playing" in tv.expect("error")["error"]
    assert not tv.all_with("line")


def test_a_removed_player_loses_their_socket_and_the_chat(table, change):
    game = table("Ada", "Bo", "Cy")
    ada, bo, _cy = game.browsers
    seat = ada.seats_here()[1]
    change(ada, lambda: ada.post("remove", seat=seat), game.sockets[1])
    again = bo.socket()
    ada.does("say", text="Good riddance").does("lock", locked=True)
    again.table()
    assert not again.all_with("line")
    assert game.sockets[2].is_open()


def test_a_removed_player_cannot_move_even_before_their_socket_closes(table, elsewhere):
    ada, bo, _cy = table("Ada", "Bo", "Cy").browsers
    first, second, _third = ada.seats_here()
    ada.does("hand-over", seat=second)
    ada.server = elsewhere  # which never hears of the removal
    socket = ada.socket()
    bo.does("remove", seat=first)
    before = bo.state()
    socket.send(**next_move(before))
    assert socket.expect("error", "html").get("error") == "It is Bo’s turn, not yours."
    assert bo.state() == before


def test_whoever_signs_out_loses_their_socket_and_their_cookie_its_seat(table, change):
    game = table("Ada", "Bo")
    ada = game.browsers[0]
    cookies, before = dict(ada.http.cookies), ada.state()
    change(ada, lambda: ada.me("sign-out"), game.sockets[0])
    ada.http.cookies = cookies
    again = ada.socket()
    again.send(**next_move(before))
    assert again.expect("error", "html").get("error") == "You are not playing in this game."
    assert game.browsers[1].state()["version"] == before["version"]


def test_whoever_is_deleted_loses_their_socket_and_their_cookie_is_nobodys(table, change):
    game = table("Ada", "Bo", "Cy")
    ada = game.browsers[0]
    cookies = dict(ada.http.cookies)
    change(ada, lambda: ada.me("delete"), game.sockets[0])
    ada.http.cookies = cookies
    again = ada.socket()
    again.send(**next_move(ada.state()))
    assert again.expect("error", "html").get("error") == "You are not playing in this game."


def test_a_new_password_closes_the_sockets_of_other_devices(lobby, new_browser, change):
    (ada,) = lobby("Ada")
    account = {"username": f"ada-{ada.code}", "password": "the first secret"}
    ada.me("account", **account)
    phone = new_browser(ada.code)
    phone.submit("/sign-in/", **account)
    assert phone.state()["you"] == [0]
    account |= {"current_password": account["password"], "password": "the second secret"}
    change(ada, lambda: ada.me("account", **account), phone.socket())


def test_a_first_password_leaves_the_other_phones_socket_open(lobby, new_browser):
    (ada,) = lobby("Ada")
    phone = new_browser(ada.code)
    phone.submit(re.search(r"/link/[\w-]{20,}/", ada.me("link").text)[0])
    socket = phone.socket()
    ada.me("account", username=f"ada-{ada.code}", password="the first secret")
    ada.does("say", text="Still there?")
    assert "Still there?" in socket.expect("line")["line"]


def test_a_replaced_link_lets_in_members_only(table, new_browser, change):
    game = table("Ada", "Bo")
    ada = game.browsers[0]
    onlooker = new_browser(ada.code)
    change(ada, lambda: ada.post("new-link"), onlooker.socket())
    status, reason = onlooker.refusal()
    assert (status, "replaced" in reason) == (404, True)
    game.reconnect()
    assert game.move()


def test_sockets_whose_rights_stand_are_kept_open(lobby, new_browser, elsewhere, script):
    ada, bo = lobby("Ada", "Bo")
    neighbour = new_browser().host("Cy")
    neighbour.code = ada.code
    kept = [browser.socket() for browser in (ada, neighbour, new_browser(ada.code))]
    lost = [bo.socket() for _ in range(LOOKS)]  # Once these have closed, all have been looked at.
    bo.server = elsewhere
    bo.me("sign-out")
    script.passes_until(lambda: not any(socket.is_open() for socket in lost))
    assert all(socket.is_open() for socket in kept)
