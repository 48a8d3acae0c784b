"""Sentences with names and numbers in them."""

from html import unescape

from django.utils.html import escape, strip_tags
from django.utils.safestring import SafeString

from games.common.numbers import number


def sentence(text: str, name: object = "", **values: int | str) -> SafeString:
    """Fill a translated sentence. The name stays text, and keeps its own direction."""
    filled = {key: number(v) if isinstance(v, int) else escape(v) for key, v in values.items()}
    return SafeString(escape(text) % {"name": f"<bdi>{escape(name)}</bdi>", **filled})


def as_plain_text(html: str) -> str:
    """What `sentence` made, for where no markup can go."""
    return unescape(strip_tags(html))
