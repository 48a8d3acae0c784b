"""No text reaches a page without being translated. tests/browser watches what scripts add."""

import ast
import re
from html.parser import HTMLParser
from pathlib import Path

import pytest
from django.test.signals import template_rendered

from tests.languages.pseudo import english_in
from tests.languages.tour import Tour

ROOT = Path(__file__).parents[2]
LABELS = ("aria-label", "aria-valuetext", "title", "placeholder", "alt", "label")
SENTENCE = re.compile(r"\b[A-Z][a-z]+ [a-z]+\b")


class Read(HTMLParser):
    """All that a page shows or speaks, hidden or not, and the words that it keeps for scripts."""

    def __init__(self, html):
        super().__init__()
        self.texts, self._foreign = [], False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        # Commands and keys, and each language's own name.
        self._foreign = tag in ("code", "kbd") or (tag == "a" and "lang" in attrs)
        self.texts += [attrs.get(name) or "" for name in LABELS]
        if attrs.get("name") == "description" or "property" in attrs:
            self.texts.append(attrs["content"])
        for name, value in attrs.items():
            if name.startswith("data-"):
                self.texts += re.findall(r"(?<![\w-])[A-Z][a-z]{2,}(?![\w-])", value or "")

    def handle_endtag(self, tag):
        self._foreign = False

    def handle_data(self, data):
        if not self._foreign:
            self.texts.append(data)

    @property
    def english(self):
        return english_in(" ".join(self.texts))


def test_no_page_has_english_left(db, script, library, pseudo_language):
    drawn = set()

    def note(template, **_signal):
        drawn.add(template.name)

    template_rendered.connect(note)
    pages = Tour(pseudo_language, script).take()
    assert {name: words for name, html in pages.items() if (words := Read(html).english)} == {}
    templates = ROOT / "templates"
    assert {str(one.relative_to(templates)) for one in templates.rglob("*.html")} - drawn == set()


def test_english_is_found_wherever_it_stands():
    html = '<p title="a tip" data-done="Copied">Привет, you<code>make</code><b hidden>too</b></p>'
    assert Read(html).english == {"tip", "Copied", "you", "too"}


def test_no_branch_of_a_template_has_words_of_its_own():
    """The tour cannot take every branch."""
    blocks = r"{% (blocktranslate|comment).*?{% end\1 %}|{% block width %}[\w ]*"
    marked = re.compile(r"{#.*?#}|" + blocks + r"|{[%{].*?[%}]}", re.S)
    found = {
        str(path): Read(marked.sub("", path.read_text())).english
        for path in (ROOT / "templates").rglob("*.*")
        if path.name != "robots.txt"
    }
    assert len(found) > 100 and {name: words for name, words in found.items() if words} == {}


@pytest.mark.parametrize("kind", ["js", "css"])
def test_no_script_or_style_has_a_sentence(kind):
    sources = [one for one in (ROOT / "static").rglob(f"*.{kind}") if "vendor" not in one.parts]
    code = "\n".join(re.sub(r"(?s)/\*.*?\*/|// [^\n]*", "", one.read_text()) for one in sources)
    strings = [text for _quote, text in re.findall(r"([\"'`])(.*?)\1", code)]
    assert strings and [text for text in strings if SENTENCE.search(text)] == []
    assert re.findall(r"content: \"[^\"\\]*[A-Za-z].*", code) == []


def test_every_sentence_in_the_code_that_faces_players_is_marked():
    parts = (
        "book",
        "events",
        "history",
        "learn",
        "live",
        "notices",
        "people",
        "rooms",
        "table",
        "web",
    )
    trees = [
        ast.parse(path.read_text())
        for part in parts
        for path in (ROOT / "games" / part).rglob("*.py")
        if path.parent.name != "csv"  # which programs read
    ]
    assert [text for tree in trees for text in unmarked_sentences(tree)] == []
    assert list(unmarked_sentences(ast.parse('_("It is marked"); x = "It is not"'))) == [
        "It is not"
    ]


def unmarked_sentences(node):
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    called = ast.unparse(node.func) if isinstance(node, ast.Call) else ""
    if is_docstring or re.search(
        r"^_$|gettext|^log(ger)?\.|\.startswith$|^OperationalError$", called
    ):
        return
    if isinstance(node, ast.Constant) and SENTENCE.search(str(node.value)):
        yield node.value
    for child in ast.iter_child_nodes(node):
        yield from unmarked_sentences(child)
