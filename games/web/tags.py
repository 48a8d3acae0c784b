"""Small pieces that many templates share."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

import segno
from django import template
from django.conf import settings
from django.utils.formats import date_format
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString
from django.utils.translation import get_language, pgettext_lazy
from django.utils.translation import gettext as _

from games.language.numbers import number, percent
from games.language.picking import PICK
from games.web.starting import is_at_home, is_shared, serve_command

TIME_STYLES = {
    # Translators: a pattern for Django's `date` filter, as are all with this context.
    "datetime": pgettext_lazy("date pattern", "j M Y, H:i e"),
    "date": pgettext_lazy("date pattern", "j M Y"),
    "time": pgettext_lazy("date pattern", "H:i e"),
    "near": pgettext_lazy("date pattern", "j M, H:i e"),
}

register = template.Library()
register.filter("points", number)
register.filter("percent", percent)
register.simple_tag(serve_command)
register.simple_tag(is_shared)
register.simple_tag(is_at_home)


@register.filter
def dice(faces: Iterable[int]) -> SafeString:
    """A row of small dice."""
    faces = [int(face) for face in faces]
    pips = "".join(f'<i class="die f{face}"></i>' for face in faces)
    label = " ".join(map(str, faces))
    return SafeString(f'<span class="dice" role="img" aria-label="{label}">{pips}</span>')


@register.filter
def who(seat: object) -> SafeString:
    """A seat's name, kept from reordering the text around it."""
    return format_html("<bdi>{}</bdi>", seat)


@register.filter
def names(seats: Iterable[object]) -> SafeString:
    """Several names, with commas between them."""
    return format_html_join(", ", "{}", ((who(seat),) for seat in seats))


@register.filter
def when(moment: datetime, style: str = "datetime") -> SafeString:
    """In UTC, which the page's script puts in the viewer's zone."""
    pattern = str(TIME_STYLES[style])
    return format_html(
        '<time datetime="{}" data-style="{}">{}</time>',
        moment.isoformat(timespec="seconds"),
        style,
        date_format(moment, pattern),
    )


@register.filter
def qr_code(link: str) -> SafeString:
    return _qr_code(link, _("QR code of the link"))


@lru_cache(maxsize=256)
def _qr_code(link: str, title: str) -> SafeString:
    """It takes longer than the rest of a room's page."""
    svg = segno.make_qr(link, error="m").svg_inline(
        omitsize=True, border=3, light="#fff", svgclass="qr", title=title
    )
    return SafeString(svg.replace("<svg", '<svg role="img"', 1))


@register.inclusion_tag("web/languages.html", takes_context=True)
def languages(context: template.Context) -> dict[str, object]:
    """Links to this page in each language. The query is not parsed, since that may have failed."""
    query = request.META.get("QUERY_STRING") if (request := context.get("request")) else ""
    kept = f"{query}&" if query and query != "again" else ""  # That is a page fetching itself.
    links = [(code, name, f"?{kept}{PICK}={code}") for code, name in settings.LANGUAGES]
    return {"links": links, "current": get_language()}
