from math import log2
from urllib.parse import quote, urlsplit

import pytest

from games.names import CODE_CHARACTERS, CODE_LENGTH
from tests.support import Page, device_link


def test_a_code_has_forty_random_bits_and_no_look_alikes():
    assert CODE_LENGTH * log2(len(set(CODE_CHARACTERS))) >= 40
    assert not set("0O1IL") & set(CODE_CHARACTERS)


@pytest.mark.parametrize(
    "typed",
    [
        "{code}",
        " {lower}\n",
        "{code[0]}{code[1]}{code[2]} - {rest}",
        "{wide}",
        "https://dice.example/r/{code}/",
        "HTTP://192.168.1.5:8000/R/{code}",
        "Come and play! dice.example/r/{lower}/?panel=chat&fbclid=123 :)",
    ],
)
def test_a_code_is_read_however_it_is_typed_or_pasted(seated, client, typed):
    (ada,) = seated("Ada")
    code = ada.code
    wide = "".join(chr(ord(c) + 0xFEE0) for c in code)
    text = typed.format(code=code, lower=code.lower(), rest=code[3:], wide=wide)
    assert client.get("/", {"code": text}).url == ada.url


def test_a_link_in_lower_case_works_for_every_route(seated):
    (ada,) = seated("Ada")
    url, ada.code = ada.url, ada.code.lower()
    assert ada.page().url == url
    assert ada.does("start").url == url
    assert ada.move("roll")["version"] == 3


@pytest.mark.parametrize("typed", ["", "ABC", "ABCDEFGHJ", "https://dice.example/"])
def test_a_wrong_code_says_so_and_can_be_corrected(client, typed):
    reply = client.get("/", {"code": typed})
    assert reply.status_code == 404
    assert "There is no room with that code" in Page(reply).alert
    assert Page(reply).value("code") == typed


@pytest.mark.parametrize(
    "left", [*"),!.;:]>*_…”»。", ").", "'s", ",and/or", "来玩", " now", "\n", "/"]
)
def test_a_link_works_with_whatever_a_sentence_leaves_on_it(seated, client, left):
    (ada,) = seated("Ada")
    for link in (ada.url, ada.url.rstrip("/")):
        reply = client.get(link + quote(left), follow=True)
        assert (reply.status_code, reply.request["PATH_INFO"]) == (200, ada.url)


def test_so_do_the_other_links_that_people_send(playing, client):
    (ada,) = playing("Ada")
    for link in ("/", "/rules/", ada.state()["game"], urlsplit(device_link(ada)).path):
        assert client.get(f"{link}).").url == link
    for path in ("/.env", "//elsewhere.example/)", f"{ada.url}nothing", "/nowhere/)"):
        assert client.get("/", PATH_INFO=path).status_code == 404
