"""Pages as the tour kept them, shown in Chromium with their styles and without a server."""

import re
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser import chromium

STATIC = Path(__file__).parents[2] / "static"
NO_DICTIONARY = "* { hyphens: manual !important; }"  # Not every browser has one.
AS_A_SHEET = "document.querySelectorAll('dialog[open]').forEach((d) => (d.close(), d.showModal()))"


@contextmanager
def screen(width, height, **options):
    """Gives `show(html)`, which returns the browser's page."""
    if not chromium.find():
        pytest.skip("the browser tests need Chromium on PATH")
    with sync_playwright() as playwright:
        size = {"width": width, "height": height}
        page = chromium.launch(playwright).new_page(
            viewport=size, reduced_motion="reduce", **options
        )

        def show(html):
            page.set_content(standing_still(html))
            page.evaluate(AS_A_SHEET)
            return page

        yield show


def standing_still(html):
    """With its styles in it, and no script or refresh."""

    def styles(link):
        return f"<style>{(STATIC / link[1]).read_text()}{NO_DICTIONARY}</style>"

    html = re.sub(r'<link rel="stylesheet" href="/static/(.+?)">', styles, html)
    return re.sub(r"(?s)<script.*?</script>|<link .*?>|<meta http-equiv.*?>", "", html)
