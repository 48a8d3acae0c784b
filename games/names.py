"""Names and room codes, as people type them."""

import re
import secrets
import unicodedata

LONGEST_NAME = 24
LONGEST_ROOM_NAME = 40
LONGEST_RULES_NAME = 30
CODE_LENGTH = 9
# No 0/O, 1/I/L or U/V to confuse: 29 characters, so a code holds 43 random bits.
CODE_CHARACTERS = "23456789ABCDEFGHJKMNPQRSTWXYZ"

# Control, surrogate and private-use characters, and those that would reorder the text around.
_UNWANTED = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\uf8ff\u202a-\u202e\u2066-\u2069]")
# Fillers and variation selectors, which show as nothing although they are not "format" characters.
_BLANK = re.compile(
    r"[\s\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
# Letters that Unicode does not take apart, and the apostrophe that phones type.
_PLAIN = str.maketrans(dict(zip("øłđðħıæœþ’", [*"olddhi", "ae", "oe", "th", "'"], strict=True)))


def tidy(text: str) -> str:
    """One line of plain text."""
    return unicodedata.normalize("NFC", " ".join(_UNWANTED.sub(" ", text).split()))


def name_key(name: str) -> str:
    """What two names share when they differ only in case, spacing or invisible characters."""
    folded = _BLANK.sub("", unicodedata.normalize("NFKC", name)).casefold()
    visible = "".join(c for c in folded if unicodedata.category(c) != "Cf")
    # Turkish İ folds to an i with a second dot.
    return unicodedata.normalize("NFKC", visible).replace("i\u0307", "i")


def search_key(name: str) -> str:
    """The same without accents, which whoever looks for a name may not type."""
    letters = unicodedata.normalize("NFD", name_key(name))
    return "".join(c for c in letters if not unicodedata.combining(c)).translate(_PLAIN)


def new_code() -> str:
    return "".join(secrets.choice(CODE_CHARACTERS) for _ in range(CODE_LENGTH))


def read_code(text: str) -> str:
    """The code in what was typed or pasted: a link, or a code in any case and spacing."""
    if link := re.search(r"/r/([\w-]+)", text, re.IGNORECASE):
        text = link[1]
    words: list[str] = re.findall(r"[A-Z0-9]+", unicodedata.normalize("NFKC", text).upper())
    # After a whole code, the rest is the sentence that it stood in.
    return words[0] if words and len(words[0]) == CODE_LENGTH else "".join(words)
