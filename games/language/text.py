"""Sentences with names and numbers in them."""

from html import unescape

from django.utils.html import conditional_escape, escape, strip_tags
from django.utils.safestring import SafeString

from games.language.numbers import number


def sentence(text: str, name: object = "", **values: int | str) -> SafeString:
    """Fill a translated sentence. The name stays text, and keeps its own direction."""
    filled = {
        key: number(value) if isinstance(value, int) else conditional_escape(value)
        for key, value in values.items()
    }
    return SafeString(escape(text) % {"name": named(name), **filled})


def named(name: object) -> SafeString:
    """A name as it stands in a sentence. Pass a second one to `sentence` this way."""
    return SafeString(f"<bdi>{escape(name)}</bdi>")


def as_plain_text(html: str) -> str:
    """What `sentence` made, for where no markup can go."""
    return unescape(strip_tags(html))
