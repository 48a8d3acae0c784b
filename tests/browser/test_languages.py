"""One table, read in each person's own language."""

import re
from datetime import UTC, datetime

import pytest
from django.utils import translation
from django.utils.html import strip_tags
from playwright.sync_api import expect

from games.language.readers import Reader
from games.web.tags import when
from tests.languages import pseudo
from tests.languages.tour import NAMES
from tests.support import FARKLE

pytestmark = pytest.mark.slow

# All that is ever shown or spoken once the page has loaded, and so whatever a script adds.
NOTE_TEXT = """addEventListener("DOMContentLoaded", () => new MutationObserver(() => {
    const labels = [...document.querySelectorAll("[aria-label]")].map((one) => one.ariaLabel);
    const body = document.body.cloneNode(true);
    for (const foreign of body.querySelectorAll("a[lang], code, kbd, noscript")) foreign.remove();
    note([document.title, body.textContent, ...labels].join(" "));
}).observe(document, { subtree: true, childList: true, characterData: true }))"""
REWRITE = """async (html) => {
    document.body.innerHTML = html;
    (await import(document.querySelector("script[src*='web/page']").src)).dress();
    return document.body.textContent;
}"""


def said(language, english, **values):
    with translation.override(language):
        text = translation.gettext(english)
    assert (text == english) == (language == "en")
    return text % values


def press(player, selector):
    table = player.page.locator("#table")
    expect(player.page.locator(selector)).to_be_visible()
    version = table.get_attribute("data-version")
    player.page.locator(selector).click()
    expect(table).not_to_have_attribute("data-version", version)


def take_a_turn(player, script, *rolls):
    script.will_roll(*rolls)
    press(player, "#do-roll")
    if player.page.locator("#best").is_visible():
        player.page.locator("#best").click()
    press(player, "#do-bank")


def test_four_languages_play_a_bot_and_read_the_review(lobby, new_player, script, server):
    pseudo.write(server.data_dir / "locale")
    (host,) = lobby(NAMES[0], preset="tavern")
    readers = {"en": host, "de": new_player(locale="de-AT"), "es": new_player(locale="es-ES")}
    readers |= {"fr": new_player(), pseudo.CODE: (spy := new_player(locale=pseudo.CODE))}
    noted = set()
    spy.page.expose_function(
        "note", lambda text: noted.update(pseudo.english_in(text)) or noted.add("seen")
    )
    spy.page.add_init_script(NOTE_TEXT)
    for name, (language, player) in zip(
        [*NAMES[1:], "Яна"], list(readers.items())[1:], strict=True
    ):
        player.page.goto(host.link)
        if language == "fr":
            player.open("Français")
        player.page.locator("#join-name").fill(name)
        with player.going_live():
            player.page.locator("#join-form button").click()
    host.open("Add players or")
    host.submit(re.compile("Pip"))
    host.start(script, 6)

    for player in list(readers.values())[:-1]:
        take_a_turn(player, script, "111234")
    take_a_turn(spy, script, "111234", FARKLE)
    for language, points in (("en", "1,000"), ("de", "1.000"), ("fr", "1\xa0000")):
        expect(readers[language].seat(NAMES[0])).to_contain_text(points)
    take_a_turn(host, script, "111111")

    for language, player in readers.items():
        if player is not host and language != pseudo.CODE:
            player.sees(said(language, "%(name)s wins!", name=NAMES[0]))
        player.page.goto(host.state()["game"])
        expect(player.page.locator("html")).to_have_attribute("lang", language)
        player.page.locator(".outcome .primary").click()
        expect(player.page.locator("#figures .tag").first).to_be_visible()  # "Estimate"
        if player is not spy:
            player.sees(said(language, "Grades and figures"))
    assert noted == {"seen"}


def test_a_room_follows_a_language_picked_in_another_tab(lobby, new_player):
    (ada,) = lobby("Ada")
    ada.page.context.new_page().goto("/?language=de")
    new_player().join(ada.link, "Bo")
    expect(ada.page.locator("html")).to_have_attribute("lang", "de")


@pytest.mark.parametrize("locale", ["fr-FR", "de-DE", "es-ES", "en-GB"])
def test_the_script_writes_a_time_as_the_server_does(new_player, locale):
    page = new_player(locale=locale, timezone_id="UTC").page
    page.goto("/")
    moment = datetime(2030, 1, 1, 18, 5, tzinfo=UTC)
    for style in ("datetime", "date", "near", "time"):
        with Reader(locale[:2], locale.replace("-", "_")).reading():
            html = when(moment, style)
        written = page.evaluate(REWRITE, html)
        assert written == strip_tags(html).removesuffix(" UTC")
