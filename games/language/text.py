"""Sentences with names and numbers in them."""

from html import unescape
from typing import TYPE_CHECKING

from django.utils.functional import Promise, lazy
from django.utils.html import conditional_escape, escape, strip_tags
from django.utils.safestring import SafeString

from games.language.numbers import number

# A string, or one that is translated only once it is shown.
if TYPE_CHECKING:
    from django_stubs_ext import StrOrPromise as Text
else:
    Text = str | Promise

__all__ = ["Text", "as_plain_text", "named", "sentence", "with_numbers"]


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


def _fill(text: Text, **values: int) -> str:
    return text % {name: number(value) for name, value in values.items()}


# For text that is defined on import, before anyone knows how its reader writes numbers.
with_numbers = lazy(_fill, str)


def as_plain_text(html: str) -> str:
    """Strip what `sentence` made of its markup, for a notice, a title or a file."""
    return unescape(strip_tags(html))
