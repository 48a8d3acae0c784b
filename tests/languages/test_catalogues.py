"""Each catalogue is whole, up to date, true to its placeholders, and compiled."""

import re
import shutil
import subprocess
import sys

import polib
import pytest
from django.conf import settings

from tests.languages.pseudo import LOCALE, PLACEHOLDER, catalogue

ROOT = LOCALE.parents[1]
every_language = pytest.mark.parametrize("language", [code for code, _ in settings.LANGUAGES[1:]])


def key(entry):
    return entry.msgctxt, entry.msgid, entry.msgid_plural


def forms(entry):
    """Each translation of an entry, with the English that it must agree with."""
    if entry.msgid_plural:
        return [(entry.msgid_plural, text) for text in entry.msgstr_plural.values()]
    return [(entry.msgid, entry.msgstr)]


@pytest.fixture(scope="module")
def in_the_code(tmp_path_factory):
    if not shutil.which("xgettext"):
        pytest.skip("GNU gettext is not installed")
    folder = tmp_path_factory.mktemp("messages")
    for source in ("games", "templates", "tenk_site"):
        skipped = shutil.ignore_patterns("__pycache__", "*.npz", "locale")
        shutil.copytree(ROOT / source, folder / source, ignore=skipped)
    (folder / "locale").mkdir()
    alone = "from django.core.management import execute_from_command_line as run; run()"
    command = [
        sys.executable,
        "-c",
        f"from django.conf import settings; settings.configure(); {alone}",
    ]
    command += ["makemessages", "--locale=de", "--extension=html,jinja,py", "--verbosity=0"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert (done.returncode, done.stdout + done.stderr) == (0, "")
    return {key(entry) for entry in polib.pofile(folder / "locale/de/LC_MESSAGES/django.po")}


def test_every_catalogue_is_offered():
    assert {one.name for one in LOCALE.iterdir()} == dict(settings.LANGUAGES).keys() - {"en"}


def test_each_has_just_the_texts_that_are_in_the_code(in_the_code):
    for language in LOCALE.iterdir():
        listed = {key(entry) for entry in catalogue(language.name)}
        assert listed ^ in_the_code == set(), "Run: make messages"


@every_language
def test_nothing_is_missing_or_fuzzy(language):
    assert [entry.msgid for entry in catalogue(language) if not entry.translated()] == []


@every_language
def test_placeholders_and_markup_are_those_of_the_english(language):

    def differs(english, text):
        ours, theirs = (set(PLACEHOLDER.findall(one)) for one in (english, text))
        return ours != theirs

    wrong = [
        text
        for entry in catalogue(language)
        for english, text in forms(entry)
        if differs(english, text) and differs(entry.msgid, text)
    ]
    assert wrong == []


@every_language
def test_no_translation_could_break_out_of_its_place(language):
    """Django trusts a translation: a straight quote would end an attribute, and a % its format."""

    def bare(text):
        return set(re.findall(r'["<>&%]', PLACEHOLDER.sub("", text)))

    pairs = [pair for entry in catalogue(language) for pair in forms(entry)]
    assert [text for english, text in pairs if bare(text) - bare(english)] == []


@every_language
def test_what_is_compiled_is_what_is_written(language):
    compiled = polib.mofile(LOCALE / language / "LC_MESSAGES" / "django.mo")
    written = {key(entry): forms(entry) for entry in catalogue(language)}
    assert {key(entry): forms(entry) for entry in compiled} == written, "Run: make messages"


def test_no_text_groups_a_number_for_itself(in_the_code):
    """Readers of one language differ in that, so a page would show two ways."""
    assert [text for _, text, _ in in_the_code if re.search(r"\d,\d{3}", text)] == []
