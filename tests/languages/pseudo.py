"""A language made from English: a third longer, and with no Latin letter left.

It goes by Bulgarian's code, so that Django's own words and CLDR's months are Cyrillic too.
"""

import re
from pathlib import Path
from string import ascii_letters

import polib

CODE = "bg"
LOCALE = Path(__file__).parents[2] / "tenk_site" / "locale"
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[.\d]*[sd]|%%|<[^>]+>")
_CYRILLIC = str.maketrans(ascii_letters, "абцдефгхийклмнопщрстувшжыз" * 2)
# What is the same in every language: hashes, addresses and the bots' names.
_UNTRANSLATED = re.compile(r"\b[0-9a-f]{64}\b|https?://\S+|Pip|Tally|Oracle")


def catalogue(language):
    return polib.pofile(LOCALE / language / "LC_MESSAGES" / "django.po")


def write(folder):
    """Compile it under a folder of `LOCALE_PATHS`."""
    entries = catalogue("de")
    for entry in entries:
        if entry.msgid_plural:
            entry.msgstr_plural = {0: _spoken(entry.msgid), 1: _spoken(entry.msgid_plural)}
        else:
            entry.msgstr = _spoken(entry.msgid)
        entry.fuzzy = False
    (messages := Path(folder, CODE, "LC_MESSAGES")).mkdir(parents=True, exist_ok=True)
    entries.save_as_mofile(messages / "django.mo")


def english_in(text):
    """Capitals alone are a room's code or a time zone."""
    return set(re.findall(r"[A-Za-z][a-z]+", _UNTRANSLATED.sub(" ", text)))


def _spoken(text):
    def longer(match):
        word = match[1] and match[1].translate(_CYRILLIC)
        return word + word[: round(len(word) / 3)] if word else match[0]

    return re.sub(f"{PLACEHOLDER.pattern}|([A-Za-z]+)", longer, text)
