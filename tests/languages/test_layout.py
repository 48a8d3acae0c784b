"""Longer words fit the narrowest phone, on every page. Set PICTURES to a folder to see them."""

import os
import re
from pathlib import Path

import pytest
from django.conf import settings
from playwright.sync_api import sync_playwright

from tests.browser import chromium
from tests.languages import pseudo
from tests.languages.tour import Tour

pytestmark = pytest.mark.slow

STATIC = Path(__file__).parents[2] / "static"
NAMES = ("Ada", "Oma Josephine", "Cy", "Zoé")
# What sticks out of the screen, outside a box that scrolls; and words too wide for their control.
SPILLING = """(still) => [...document.querySelectorAll("body *")].filter((element) => {
    const { width, right } = element.getBoundingClientRect();
    if (width <= 1 || element.closest("svg, .unseen") || !element.checkVisibility()) return false;
    for (let box = element.parentElement; box != document.body; box = box.parentElement) {
        if (getComputedStyle(box).overflowX != "visible" && !box.matches(still)) return false;
    }
    const cramped = element.scrollWidth > element.clientWidth + 1;
    return right > innerWidth + 1 || (cramped && element.matches("button, .button"));
}).map((element) => `${element.tagName}: ${element.innerText.slice(0, 40)}`).slice(0, 1)"""
# A word or number that runs on to the next line. Only a hyphen allows that, or a link.
BROKEN = r"""() => {
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), broken = [];
    for (let text; (text = texts.nextNode()); ) {
        const { parentElement: parent, data } = text;
        if (parent.closest("svg, .unseen") || /https?:/.test(data)) continue;
        if (!parent.checkVisibility()) continue;
        const word = /(?<![\p{L}\d])(\p{L}{2,20}|\d+([.,\u00a0\u202f]\d+)+)(?![\p{L}\d])/gu;
        for (const { 0: found, index } of data.matchAll(word)) {
            const range = new Range();
            range.setStart(text, index + 1);
            range.setEnd(text, index + found.length);
            const lines = new Set([...range.getClientRects()].map(({ top }) => top));
            if (lines.size > 1) broken.push(`broken: ${found}`);
        }
    }
    return broken.slice(0, 3);
}"""
BAR_WRAPS = "document.querySelector('.bar')?.offsetHeight > 60 ? ['the top bar wraps'] : []"
NO_DICTIONARY = "* { hyphens: manual !important; }"  # Not every browser has one.
AS_A_SHEET = "document.querySelectorAll('dialog[open]').forEach((d) => (d.close(), d.showModal()))"


@pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES[1:]] + [pseudo.CODE])
def test_nothing_spills_at_320_pixels(db, script, library, pseudo_language, language):
    if not chromium.find():
        pytest.skip("the browser tests need Chromium on PATH")
    pages, spills = Tour(language, script, NAMES).take(), {}
    with sync_playwright() as playwright:
        page = chromium.launch(playwright).new_page(
            viewport={"width": 320, "height": 568}, reduced_motion="reduce"
        )
        for name, html in pages.items():
            page.set_content(standing_still(html))
            page.evaluate(AS_A_SHEET)
            if language == pseudo.CODE:  # It has no hyphens, so its tables may scroll.
                found = page.evaluate(SPILLING, "dialog")
            else:
                found = page.evaluate(SPILLING, "dialog, .card") + page.evaluate(BROKEN)
                found += page.evaluate(BAR_WRAPS)
            if found:
                spills[name] = found
            if folder := os.environ.get("PICTURES"):
                if page.locator("dialog[open]").count():
                    page.set_viewport_size({"width": 320, "height": 1400})
                page.screenshot(path=Path(folder, language, f"{name}.png"), full_page=True)
                page.set_viewport_size({"width": 320, "height": 568})
    assert spills == {}


def standing_still(html):
    """With its styles in it, and no script or refresh."""

    def styles(link):
        return f"<style>{(STATIC / link[1]).read_text()}{NO_DICTIONARY}</style>"

    html = re.sub(r'<link rel="stylesheet" href="/static/(.+?)">', styles, html)
    return re.sub(r"(?s)<script.*?</script>|<link .*?>|<meta http-equiv.*?>", "", html)
