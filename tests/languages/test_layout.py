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

STATIC = Path(__file__).parents[2] / "static"
NAMES = ("Ada", "Oma Josephine", "Cy", "Zoé")
# What sticks out of the screen, outside a box that scrolls; and words too wide for their control.
SPILLING = """() => [...document.querySelectorAll("body *")].filter((element) => {
    const { width, right } = element.getBoundingClientRect();
    if (width <= 1 || element.closest("svg, .unseen") || !element.checkVisibility()) return false;
    for (let box = element.parentElement; box != document.body; box = box.parentElement) {
        if (getComputedStyle(box).overflowX != "visible" && !box.matches("dialog")) return false;
    }
    const cramped = element.scrollWidth > element.clientWidth + 1;
    return right > innerWidth + 1 || (cramped && element.matches("button, .button"));
}).map((element) => `${element.tagName}: ${element.innerText.slice(0, 40)}`).slice(0, 1)"""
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
            if found := page.evaluate(SPILLING):
                spills[name] = found
            if folder := os.environ.get("PICTURES"):
                if page.locator("dialog[open]").count():
                    page.set_viewport_size({"width": 320, "height": 1400})
                page.screenshot(path=Path(folder, language, f"{name}.png"), full_page=True)
                page.set_viewport_size({"width": 320, "height": 568})
    assert spills == {}


def standing_still(html):
    """With its styles in it, and no script."""

    def styles(link):
        return f"<style>{(STATIC / link[1]).read_text()}</style>"

    html = re.sub(r'<link rel="stylesheet" href="/static/(.+?)">', styles, html)
    return re.sub(r"(?s)<script.*?</script>|<link .*?>", "", html)
