"""Long words and large text fit the narrowest phone. Set PICTURES to a folder to see them."""

import os
from pathlib import Path
from pprint import pformat

import pytest

from tests.languages import pseudo
from tests.languages.tour import Tour
from tests.screens.stills import screen

pytestmark = pytest.mark.slow

NAMES = ("Ada", "Oma Josephine", "Cy", "Zoé")
LONG_NAMES = ("Christopher-Maximilian", "Christina Schmidt-Meier", "Urgroßmutter Wilhelmine", "Zoé")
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
BAR_WRAPS = "document.querySelector('.bar')?.offsetHeight > 70 ? ['the top bar wraps'] : []"
# Text that a box cuts off. Only a name may be shortened, and a field may scroll.
CLIPPED = """() => [...document.querySelectorAll("body *")].filter((box) => {
    const { overflowX, overflowY } = getComputedStyle(box);
    if (!box.checkVisibility() || box.offsetWidth <= 1 || !box.innerText?.trim()) return false;
    if (box.closest("bdi, .unseen, .differs")) return false;
    const wide = /hidden|clip/.test(overflowX) && box.scrollWidth > box.clientWidth + 1;
    return wide || (/hidden|clip/.test(overflowY) && box.scrollHeight > box.clientHeight + 1);
}).map((box) => `clipped: ${box.innerText.slice(0, 40)}`)"""
UNANNOUNCED = """() => [...document.querySelectorAll("table")].filter((table) => {
    const box = table.parentElement;
    const hides = table.checkVisibility() && box.scrollWidth > box.clientWidth + 1;
    return hides && !box.previousElementSibling?.matches(".sideways");
}).map((table) => `hides a column: ${table.className}`)"""
OFF_THE_SCREEN = """() => [...document.querySelectorAll(
    ".mine .controls > button, .scorer .pad :is(#enter-points, .pair button)"
)].filter((button) => !document.querySelector("#welcome > :not([hidden])")
    && button.getBoundingClientRect().bottom > innerHeight
).map((button) => `off the screen: ${button.innerText}`)"""
SMALL = """() => [...document.querySelectorAll("body *")].filter((one) =>
    one.checkVisibility() && !one.closest(".unseen, svg title")
    && [...one.childNodes].some((text) => text.nodeType == 3 && text.data.trim())
    && parseFloat(getComputedStyle(one).fontSize)
        < 0.87 * parseFloat(getComputedStyle(document.documentElement).fontSize)
).map((one) => `small: ${one.textContent.trim().slice(0, 40)}`).slice(0, 1)"""


@pytest.mark.parametrize(
    ("language", "names", "text"),
    [(code, NAMES, "normal") for code in ("fr", "es", pseudo.CODE)] + [("de", LONG_NAMES, "large")],
)
def test_nothing_is_cut_at_320_pixels(db, script, library, pseudo_language, language, names, text):
    pages, faults = Tour(language, script, names, text).take(), {}
    with screen(320, 568) as show:
        for name, html in pages.items():
            page = show(html)
            if language == pseudo.CODE:  # It has no hyphens, so its tables may scroll.
                found = page.evaluate(SPILLING, "dialog")
            else:
                found = page.evaluate(SPILLING, "dialog, .card, .room")
                for check in (BROKEN, BAR_WRAPS, CLIPPED, UNANNOUNCED, OFF_THE_SCREEN, SMALL):
                    found += page.evaluate(check)
            if found:
                faults[name] = found
            if folder := os.environ.get("PICTURES"):
                page.screenshot(path=Path(folder, language, f"{name}.png"), full_page=True)
    assert not faults, pformat(faults)
