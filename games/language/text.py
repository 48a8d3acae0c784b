"""Sentences with names and numbers in them."""

from html import unescape

from django.utils.html import conditional_escape, escape, strip_tags
from django.utils.safestring import SafeString

from games.language.numbers import number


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


def as_plain_text(html: str) -> str:
    """Strip what `sentence` made of its markup, for a notice, a title or a file."""
    return unescape(strip_tags(html))
