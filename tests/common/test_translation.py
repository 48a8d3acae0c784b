"""Every string can be extracted, and with all of them translated no English is left."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from games.rooms.house_rules.named import NamedRules
from tests.support import Page, bank, device_link, room_of, rules_form, seat, start, win
from tests.visitor import Visitor

ROOT = Path(__file__).parents[2]
SPOKEN = ("aria-label", "title", "placeholder", "alt")
# What a translator leaves alone: placeholders and markup.
KEPT = re.compile(r"(%(?:\(\w+\))?[.\d]*[sd]|%%|<[^>]+>|\\.)")
CYRILLIC = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", "абцдефгхийклмнопщрстувшжыз" * 2
)


def run(*command, folder):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout + done.stderr


@pytest.fixture(scope="module")
def extracted(tmp_path_factory):
    """A folder with the site's strings extracted for Bulgarian, and what the tools said."""
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed")
    folder = tmp_path_factory.mktemp("messages")
    for source in ("games", "templates"):
        skipped = shutil.ignore_patterns("__pycache__", "*.npz")
        shutil.copytree(ROOT / source, folder / source, ignore=skipped)
    (folder / "locale").mkdir()
    alone = "from django.core.management import execute_from_command_line as run; run()"
    script = f"from django.conf import settings; settings.configure(); {alone}"
    command = [
        "makemessages",
        "--locale=bg",
        "--extension=html,jinja,py",
        "--no-wrap",
        "--verbosity=0",
    ]
    return folder, run(sys.executable, "-c", script, *command, folder=folder)


@pytest.fixture
def pseudo_bulgarian(extracted, settings):
    folder = extracted[0] / "locale"
    english = run("msgen", "--no-wrap", "bg/LC_MESSAGES/django.po", folder=folder)
    header, entries = english.split("\n\n", 1)
    entries = re.sub(r'(?m)^(msgstr\S* ")(.*)$', lambda m: m[1] + transliterated(m[2]), entries)
    (folder / "pseudo.po").write_text(f"{header}\n\n{entries}", encoding="utf-8")
    run("msgfmt", "--check-format", "-fo", "bg/LC_MESSAGES/django.mo", "pseudo.po", folder=folder)
    settings.LOCALE_PATHS = [folder]
    settings.LANGUAGES = [("bg", "Bulgarian")]
    settings.LANGUAGE_CODE = "bg"


def transliterated(text):
    parts = KEPT.split(text)
    return "".join(part if i % 2 else part.translate(CYRILLIC) for i, part in enumerate(parts))


def english_in(reply, code):
    page = Page(reply)
    spoken = [attrs.get(name) or "" for _, attrs in page.elements for name in SPOKEN]
    # Codes, hashes, time zones and the bots' names are the same in every language.
    text = re.sub(r"\b[0-9a-f]{64}\b|\bUTC\b|Pip|Tally|Oracle", "", " ".join(page.pieces + spoken))
    return {word for word in re.findall(r"[A-Za-z]{2,}", text) if word not in code}


def test_every_string_is_extracted_without_a_warning(extracted):
    folder, said = extracted
    catalogue = (folder / "locale/bg/LC_MESSAGES/django.po").read_text(encoding="utf-8")
    assert said == ""
    for string in ("Create a room", "Every die you keep must score.", "Too many wrong codes"):
        assert string in catalogue


@pytest.mark.usefixtures("pseudo_bulgarian")
def test_a_full_catalogue_leaves_no_english_on_the_main_pages(seated, script):
    ada, bo = seated("Ада", "Бо")
    stranger = Visitor(ada.code)
    ada.does("say", text="Привет")
    ada.does("options", hints="True", timer="30")
    replies = [ada.page(), bo.page(), stranger.page(), stranger.post("join", name="ада")]
    replies += [ada.post("rules", **rules_form(target=1230)), bo.post("start")]
    own = rules_form(combinations=[{"dice": "222aa", "points": 500}], rules_name="Наши")
    ada.does("rules", **own)
    draft = ada.post("rules/draft", **own, seen="0", tapped="22366", add="on")
    link = NamedRules.of(room_of(ada)).path
    replies += [draft, ada.page(), bo.page(), bo.client.get(link), bo.client.get(f"{link[:-9]}/")]
    ada.does("rules", preset="tavern")
    start(script, ada)
    replies += [ada.page(), ada.try_move("bank")]
    bank(script, ada)
    script.will_roll("111234")
    bo.move("roll")
    replies += [ada.page(), bo.page(), stranger.page()]
    bo.move("bank", "111")
    win(script, ada)
    replies += [ada.page()]
    ada.does("options", real_dice="on")
    start(script, ada)
    ada.does("hand-over", seat=seat("Бо"))
    replies += [ada.page(), ada.try_move("enter", points="1230")]
    paths = ["/", "/rules/", "/me/", "/sign-in/", "/nowhere/", "/r/ABC/", device_link(ada)]
    replies += [one.client.get(path) for one in (ada, stranger) for path in paths]
    assert {word for reply in replies for word in english_in(reply, ada.code)} == set()
