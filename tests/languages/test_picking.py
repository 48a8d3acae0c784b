"""Which language a browser gets, and what follows from it."""

from itertools import takewhile

import pytest

from games.rooms.house_rules.presenters.choices import CUSTOMARY
from tests.support import Page, bank, win
from tests.visitor import Visitor

pytestmark = pytest.mark.django_db


def language_of(reply):
    return Page(reply).elements[0][1]["lang"]


def link_to(language, reply):
    return next(a["href"] for tag, a in Page(reply).elements[1:] if a.get("lang") == language)


@pytest.mark.parametrize(
    ("asked", "given"),
    [("", "en"), ("de-AT", "de"), ("es-419", "es"), ("it,fr;q=0.8,en;q=0.5", "fr"), ("ja", "en")],
)
def test_the_browsers_language_is_the_first_offer(client, asked, given):
    assert language_of(client.get("/", headers={"Accept-Language": asked})) == given


def test_a_pick_outlasts_joining_and_outweighs_the_browser(seated):
    (ada,) = seated("Ada")
    bo = Visitor(ada.code, headers={"Accept-Language": "de"})
    picked = bo.client.get(bo.url + link_to("fr", bo.page()), follow=True)
    assert picked.redirect_chain == [(bo.url, 302)] and language_of(picked) == "fr"
    assert [language_of(one.page()) for one in (bo.join("Bo"), ada)] == ["fr", "en"]
    assert "Cookie" in bo.client.get("/nowhere/")["Vary"]


@pytest.mark.parametrize("path", ["/rules/thumb/?preset=zilch", "/sign-in/?next=%2Fme%2F", "/no/"])
def test_a_pick_leads_back_to_the_same_page(client, path):
    link = link_to("es", client.get(path))
    assert client.get(path.partition("?")[0] + link).url == path
    assert language_of(client.get(path)) == "es"


def test_a_pick_stays_on_this_site_and_within_its_languages(client):
    assert (
        client.get("/x", {"language": "de"}, PATH_INFO="//example.com/").url == "/%2Fexample.com/"
    )
    client.cookies.clear()
    assert language_of(client.get("/", {"language": "xx"})) == "en"


@pytest.mark.parametrize(
    ("browser", "picked", "written"),
    [
        ("en-US", "de", "10.000"),
        ("de", "en", "10,000"),
        ("es-MX", "es", "10,000"),
        ("de", "fr", "10\xa0000"),
    ],
)
def test_numbers_follow_the_pick(client, browser, picked, written):
    headers = {"Accept-Language": browser}
    page = client.get("/", {"language": picked}, follow=True, headers=headers).text
    assert [form for form in ("10,000", "10.000", "10\xa0000") if form in page] == [written]


@pytest.mark.parametrize("typed", ["1.250", "1\u202f250", "1’250", "1250"])
def test_points_are_read_as_the_reader_writes_them(playing, typed):
    (ada,) = playing("Ada", real_dice="on")
    ada.client.get("/?language=de")
    assert ada.move("enter", points=typed)["scores"] == [1250]


@pytest.mark.parametrize("language", ["en", *CUSTOMARY])
def test_the_customary_preset_stands_next_to_classic(client, language):
    elements = Page(client.get("/", headers={"Accept-Language": language})).elements
    in_sight = takewhile(lambda element: element[1].get("id") != "presets", elements)
    presets = [attrs for _, attrs in in_sight if attrs.get("name") == "preset"]
    offered = [(one["value"], "checked" in one) for one in presets]
    assert offered == [("classic", True), *[(CUSTOMARY.get(language), False)] * (language != "en")]


def test_what_programs_read_is_the_same_in_every_language(playing, script):
    ada, bo = playing("Ada", "Bo", preset="tavern")
    bank(script, ada)
    game = win(script, bo)["game"].rstrip("/")

    def as_read(language):
        ada.client.get(f"/?language={language}")
        files = [ada.client.get(path) for path in (f"{game}.json", f"{game}.csv", "/games/all.csv")]
        return ada.state(), files[0].json(), [one.getvalue() for one in files[1:]]

    assert as_read("de") == as_read("fr") == as_read("en")
