"""No browser's translator may touch a name."""

import re
from html.parser import HTMLParser

import pytest

from games.language.text import shortenable
from tests.languages.tour import NAMES, Tour

VOID = ("input", "meta", "link", "br", "hr", "img")
NAME = re.compile("|".join(NAMES))


class Translatable(HTMLParser):
    """A page's text that is not marked translate="no". A title can hold no such mark."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._marked = [], [False]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        if tag not in VOID:
            left_alone = ("translate", "no") in attrs or tag in ("title", "textarea")
            self._marked.append(self._marked[-1] or left_alone)

    def handle_endtag(self, tag):
        if tag not in VOID:
            self._marked.pop()

    def handle_data(self, data):
        if not self._marked[-1]:
            self.texts.append(data.strip())


@pytest.mark.slow
def test_every_name_on_every_page_is_marked(db, script, library):
    pages = Tour("en", script).take()
    assert any(NAME.search(html) for html in pages.values())
    texts = {text: page for page, html in pages.items() for text in Translatable(html).texts}
    assert {text: page for text, page in texts.items() if NAME.search(text)} == {}


@pytest.mark.parametrize(
    ("name", "others", "pieces"),
    [
        ("Christopher", ["Christina", "Bo"], ["Christ", "opher"]),
        ("Anna B", ["Anna K", "Anna B"], ["Anna ", "B"]),
        ("Ann", ["Anna"], ["Ann"]),
        ("Bob", ["Bo", "Boris"], ["Bob"]),
        ("محمد علي", ["محمد عمر"], ["محمد ", "علي"]),
        ("<b>Ada", ["<b>Bo"], ["&lt;b&gt;", "Ada"]),
    ],
)
def test_a_name_gives_way_where_it_is_like_another(name, others, pieces):
    assert re.findall("<span>(.*?)</span>", shortenable(name, others)) == pieces
