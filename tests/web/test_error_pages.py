import pytest
from django.db import OperationalError
from django.test import Client

from games.models import Game
from tests.support import Page, nothing_changes


def failing_with(error):
    def fail(*args, **options):
        raise error

    return fail


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ("/nowhere/", "There is no page at this address."),
        ("/r/ABCDEFGHJ/", "There is no room with that code."),
        ("/link/abc/", "This link has been used, has run out"),
    ],
)
def test_what_is_not_there_says_so_and_offers_a_way_on(client, path, words):
    reply = client.get(path)
    assert reply.status_code == 404
    assert words in Page(reply).text
    assert "Go to the front page" in Page(reply).text


def test_a_program_is_refused_in_json(client):
    reply = client.get("/r/ABCDEFGHJ/state.json")
    assert reply.status_code == 404
    assert "no room with that code" in reply.json()["error"]


BROWSER = "text/html,application/xhtml+xml,application/xml;q=0.9,image/avif,*/*;q=0.8"


@pytest.mark.parametrize(
    ("accept", "kind"),
    [
        ("application/json", "application/json"),
        ("application/json, text/plain, */*", "application/json"),  # from axios
        ("application/json; charset=utf-8", "application/json"),
        ("text/html;q=0.5, application/json", "application/json"),
        (BROWSER, "text/html"),
        ("*/*", "text/html"),
        ("", "text/html"),
        ("application/json;q=0", "text/html"),
        (";;,=/;q=x", "text/html"),
        ("text/html;a*=nonsense'en'%41", "text/html"),
        ("text/html;a*=hex'en'%41", "text/html"),
    ],
)
def test_a_refusal_comes_in_the_form_that_is_preferred(playing, accept, kind):
    ada, _bo = playing("Ada", "Bo")
    headers = {"Accept": accept}
    replies = [
        ada.client.post("/rooms/", {"name": "Ada", "preset": "none such"}, headers=headers),
        ada.client.post("/daily/", {"name": "x" * 500}, headers=headers),
        ada.client.post(f"{ada.url}move/", {"do": "bank"}, headers=headers),
        ada.client.post(f"{ada.url}rules/draft/", {"start": "none such"}, headers=headers),
        ada.client.get("/?code=ABCDEFGHJ", headers=headers),
    ]
    for reply in replies:
        assert 400 <= reply.status_code < 500
        assert reply["Content-Type"].startswith(kind)
        assert kind == "text/html" or reply.json()["error"]


def test_a_post_without_its_token_says_what_to_do():
    with nothing_changes():
        reply = Client(enforce_csrf_checks=True).post("/rooms/", {"name": "Ada"})
    assert reply.status_code == 403
    assert "reload it and try again" in Page(reply).text


@pytest.mark.parametrize(
    ("headers", "cause"),
    [
        ({"Origin": "null"}, "Referrer-Policy"),
        ({}, "Referrer-Policy"),
        ({"Origin": "https://dice.example.com"}, "TENK_PUBLIC_URL"),
    ],
)
def test_a_post_that_a_proxy_has_spoilt_names_the_cause(headers, cause):
    reply = Client(enforce_csrf_checks=True).post("/rooms/", headers=headers, secure=True)
    assert reply.status_code == 403
    assert cause in Page(reply).text
    assert "reload" not in Page(reply).text


def test_a_post_that_is_too_large_says_so(client):
    reply = client.post("/rooms/", {"name": ["x"] * 2000})
    assert reply.status_code == 400
    assert "too large" in Page(reply).text


def test_a_write_that_fails_says_so_and_can_be_tried_again(playing, script, monkeypatch):
    ada, _ = playing("Ada", "Bo")
    script.will_roll("111234")
    ada.move("roll")
    with monkeypatch.context() as patch, nothing_changes():
        patch.setattr(Game, "save", failing_with(OperationalError("disk is full")))
        reply = ada.try_move("bank", "111")
    assert reply.status_code == 503
    assert "nothing was changed" in Page(reply).text
    assert ada.move("bank", "111")["scores"] == [1000, 0]


def test_a_fault_of_the_server_gives_nothing_away(monkeypatch):
    monkeypatch.setattr(
        "games.rooms.views.home.present_how_to_play", failing_with(KeyError("innards"))
    )
    reply = Client(raise_request_exception=False).get("/rules/")
    assert reply.status_code == 500
    assert "Something went wrong on the server." in Page(reply).text
    assert "innards" not in reply.text
