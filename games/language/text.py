"""Sentences with names and numbers in them."""

from collections.abc import Iterable
from html import unescape
from typing import TYPE_CHECKING

from django.utils.functional import Promise, lazy
from django.utils.html import conditional_escape, escape, format_html, format_html_join, strip_tags
from django.utils.safestring import SafeString

from games.language.numbers import number

# A string, or one that is translated only once it is shown.
if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text
else:
    Text = str | Promise

ALIKE = 3  # letters at the start, by which two names could be taken for each other
JOINING = 0x590  # Latin, Greek and Cyrillic lie below this.

__all__ = ["Text", "as_plain_text", "named", "sentence", "shortenable", "with_numbers"]


def sentence(text: str, name: object = "", **values: int | str) -> SafeString:
    """Fill a translated sentence, escaping what goes in. Pass a second name through `named`."""
    filled = {
        key: number(value) if isinstance(value, int) else conditional_escape(value)
        for key, value in values.items()
    }
    return SafeString(escape(text) % {"name": named(name), **filled})


def named(name: object) -> SafeString:
    """Mark up a name, so that it has its own direction and no browser translates it."""
    return SafeString(f'<bdi translate="no">{escape(name)}</bdi>')


def shortenable(name: str, others: Iterable[str]) -> SafeString:
    """Mark up a name for a narrow place. Where it begins as another does, that part gives way.

    So Christopher and Christina become "C…oph…" and "C…ina", and not "Chri…" twice.
    """
    alike = [one for one in others if one != name and _alike(name, one) >= ALIKE]
    shared, last_word = (
        max((_alike(name, one) for one in alike), default=0),
        name.rpartition(" ")[2],
    )
    if alike and last_word != name and not any(one.endswith(f" {last_word}") for one in alike):
        shared = len(name) - len(last_word)  # "Gra… Joe" and "Gra… Rose" are easier still.
    while 0 < shared < len(name) and not _may_part(name, shared):
        shared -= 1
    pieces = [name[:shared], name[shared:]] if ALIKE <= shared < len(name) else [name]
    spans = format_html_join("", "<span>{}</span>", zip(pieces))
    return format_html('<bdi class="short" translate="no">{}</bdi>', spans)


def _alike(name: str, other: str) -> int:
    """Count the letters with which two names both begin."""
    return next((i for i, c in enumerate(name) if other[i : i + 1] != c), len(name))


def _may_part(name: str, place: int) -> bool:
    """Tell whether a name can be drawn in two pieces there. Some scripts join their letters."""
    return name[place - 1] == " " or all(ord(c) < JOINING for c in name[place - 1 : place + 1])


def _fill(text: Text, **values: int) -> str:
    return text % {name: number(value) for name, value in values.items()}


# For text that is defined on import, before anyone knows how its reader writes numbers.
with_numbers = lazy(_fill, str)


def as_plain_text(html: str) -> str:
    """Strip what `sentence` made of its markup, for a notice, a title or a file."""
    return unescape(strip_tags(html))
