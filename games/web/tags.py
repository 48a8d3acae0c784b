"""Small pieces that many templates share."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

import segno
from django import template
from django.conf import settings
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.language.dates import day_in_words, first_of_the_month, time_in_words
from games.language.numbers import number, percent
from games.language.text import named, shortenable
from games.web.starting import is_at_home, is_shared, serve_command

register = template.Library()
register.filter("points", number)
register.filter("percent", percent)
register.filter("day", day_in_words)
register.filter("who", named)
register.simple_tag(first_of_the_month)
register.simple_tag(serve_command)
register.simple_tag(is_shared)
register.simple_tag(is_at_home)


@register.filter
def dice(faces: Iterable[int]) -> SafeString:
    """Draw a row of small dice."""
    faces = [int(face) for face in faces]
    pips = "".join(f'<i class="die f{face}"></i>' for face in faces)
    label = " ".join(map(str, faces))
    return SafeString(f'<span class="dice" role="img" aria-label="{label}">{pips}</span>')


@register.filter
def names(seats: Iterable[object]) -> SafeString:
    """List names, with commas between them."""
    return format_html_join(", ", "{}", ((named(seat),) for seat in seats))


@register.filter
def when(moment: datetime, style: str = "datetime") -> SafeString:
    """Write a moment in UTC. The page's script writes it again in the viewer's zone."""
    if style == "date":
        text = day_in_words(moment, "short")
    else:
        day_style = {"datetime": "short", "near": "near", "time": ""}[style]
        text = f"{time_in_words(moment, day_style)} {moment.tzname()}"
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        style,
        text,
    )


@register.filter
def qr_code(link: str) -> SafeString:
    return _qr_code(link, _("QR code of the link"))


@lru_cache(maxsize=256)
def _qr_code(link: str, title: str) -> SafeString:
    """Draw it once, since that takes longer than the rest of a room's page."""
    svg = segno.make_qr(link, error="m").svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr", title=title
    )
    return SafeString(svg.replace("<svg", '<svg role="img"', 1))


@register.inclusion_tag("web/reading.html", takes_context=True)
def reading(context: template.Context) -> dict[str, object]:
    """Link to this page in each language and size. Parsing the query might fail."""
    query = request.META.get("QUERY_STRING") if (request := context.get("request")) else ""
    rest = f"{query}&" if query and query != "again" else ""  # That is a page fetching itself.
    return {
        "here": f"?{rest}",
        "languages": settings.LANGUAGES,
        "current": get_language(),
        "large": context.get("large_text"),
    }


@register.filter
def short_name(name: object, others: Iterable[object]) -> SafeString:
    """Mark up a name that may be shortened, so that it still differs from the others."""
    return shortenable(str(name), [str(other) for other in others])
