import re

import pytest

from games.models import Game, Person
from games.table.presenters.table import draw_table
from tests.support import Page, bank, nothing_changes, room_of, seat, sees, win
from tests.visitor import Visitor


@pytest.mark.parametrize(
    "path",
    [
        "/",
        "/rules/",
        "/me/",
        "/sign-in/",
        "/games/",
        "/healthz",
        "/robots.txt",
        "/manifest.webmanifest",
    ],
)
def test_a_page_answers_a_newcomer_and_makes_no_person(client, path):
    assert client.get(path).status_code == 200
    assert not Person.objects.exists()
    assert "sessionid" not in client.cookies


def test_a_program_can_play_with_the_csrf_cookie_alone():
    ada, bo = Visitor(enforce_csrf_checks=True), Visitor(enforce_csrf_checks=True)
    token = ada.client.get("/").cookies["csrftoken"].value
    ada.create_room("Ada", csrfmiddlewaretoken=token)
    bo.code = ada.code
    bo.does("join", name="Bo", csrfmiddlewaretoken=bo.page().cookies["csrftoken"].value)
    ada.does("start", csrfmiddlewaretoken=token)
    assert sorted(bo.state()["players"]) == ["Ada", "Bo"]


def test_the_state_of_a_lobby_lists_those_seated(seated):
    _, bo = seated("Ada", "Bo")
    assert bo.state() == {
        "scores": [0, 0],
        "to_move": None,
        "turn_points": 0,
        "over": False,
        "winner": None,
        "version": 2,
        "players": ["Ada", "Bo"],
        "you": [1],
        "teams": [[seat("Ada")], [seat("Bo")]],
        "seats": [{"id": seat(name), "name": name} for name in ("Ada", "Bo")],
        "dice": [],
        "game": None,
    }


def test_the_state_of_a_game_shows_the_dice_awaiting_a_keep(playing, script):
    ada, bo = playing("Ada", "Bo")
    bank(script, ada)
    script.will_roll("512346", "62451")
    bo.move("roll")
    assert bo.move("roll", "5") == {
        "scores": [1000, 0],
        "to_move": 1,
        "turn_points": 50,
        "over": False,
        "winner": None,
        "version": 7,
        "players": ["Ada", "Bo"],
        "you": [1],
        "teams": [[seat("Ada")], [seat("Bo")]],
        "seats": [{"id": seat(name), "name": name} for name in ("Ada", "Bo")],
        "dice": [6, 2, 4, 5, 1],
        "game": f"/games/{Game.objects.get().public_id}/",
    }
    assert Visitor(ada.code).state()["you"] == []


def test_the_state_names_the_winner_and_leads_to_the_game(playing, script):
    ada, _ = playing("Ada", "Bo", preset="tavern")
    state = win(script, ada)
    assert (state["over"], state["winner"], state["to_move"], state["dice"]) == (True, 0, None, [])
    assert "Ada" in sees(ada, state["game"])


def test_a_poll_brings_the_table_only_when_it_has_changed(seated):
    (ada,) = seated("Ada")
    assert "html" not in ada.client.get(f"{ada.url}poll.json?version=1").json()
    Visitor(ada.code).join("Bo")
    news = ada.client.get(f"{ada.url}poll.json?version=1").json()
    assert news["version"] == 2
    assert "Bo" in news["html"]


@pytest.mark.parametrize("action", ["join/?name=Bo", "start/", "move/?do=roll", "new-link/"])
def test_getting_an_action_does_nothing_and_leads_to_the_room(seated, action):
    (ada,) = seated("Ada")
    with nothing_changes():
        reply = ada.client.get(ada.url + action)
    assert reply.url.partition("?")[0] == ada.url


def test_the_invite_has_a_link_a_qr_code_and_a_preview_title(seated):
    (ada,) = seated("Ada")
    page = Page(ada.page())
    assert f"http://testserver{ada.url}" in [attrs.get("value") for _, attrs in page.elements]
    assert "QR code of the link" in page.text
    assert "Ada invites you to play 10,000" in Visitor(ada.code).page().text


def test_a_link_that_only_works_on_this_computer_says_so(seated, settings):
    (ada,) = seated("Ada")
    warning = "only works on this computer"
    for host in ("localhost:8000", "127.0.0.1", "[::1]:8000"):
        assert warning in ada.client.get(ada.url, headers={"Host": host}).text
    settings.PUBLIC_URL = "http://192.168.1.5:8000"
    page = ada.client.get(ada.url, headers={"Host": "192.168.1.5:8000"}).text
    assert warning not in page
    assert settings.PUBLIC_URL + ada.url in page


def test_advice_on_hosting_is_for_the_host_in_the_lobby(seated):
    ada, bo = seated("Ada", "Bo")

    def advised(visitor):
        return "only works on" in visitor.client.get(ada.url, headers={"Host": "localhost"}).text

    assert (advised(ada), advised(bo)) == (True, False)
    for action in ("start", "end"):
        ada.does(action)
        assert not advised(ada)


def test_the_front_page_lists_my_rooms_and_marks_my_turn(playing):
    ada, bo = playing("Ada", "Bo")
    assert "Ada, Bo" in sees(bo, "/")
    assert "Your turn" not in sees(bo, "/")
    assert "Your turn" in sees(ada, "/")
    assert "Ada" not in sees(Visitor(), "/")


def test_the_seed_is_in_no_reply_or_push_until_the_game_is_over(playing):
    ada, bo = playing("Ada", "Bo")
    game = room_of(ada).game
    link, record = game.get_absolute_url(), f"/games/{game.public_id}.json"
    paths = ["/", "/me/", "/games/", link, record]
    paths += [ada.url + rest for rest in ("", "state.json", "poll.json", "?panel=people")]
    replies = [ada.try_move("roll"), ada.try_move("bank", "2"), bo.try_move("roll", version=1)]
    replies += [one.client.get(path) for one in (ada, Visitor()) for path in paths]
    everything = str([(reply.text, reply.headers) for reply in replies]) + draw_table(
        room_of(ada), None
    )
    assert game.seed_hash in everything
    assert game.seed not in everything
    ada.does("end")
    assert game.seed in bo.client.get(record).text


@pytest.mark.parametrize("panel", ["", "?panel=options", "rules/"])
def test_a_room_has_no_inline_script(seated, panel):
    (ada,) = seated("Ada")
    elements = Page(ada.client.get(ada.url + panel)).elements
    assert all("src" in attrs for tag, attrs in elements if tag == "script")
    assert not [name for _, attrs in elements for name in attrs if re.match("on|style$", name)]
