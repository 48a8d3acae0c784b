"""Points, grouped as the reader's locale groups them: 1,250 or 1.250 or 1 250."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf.locale import LANG_INFO
from django.http import HttpRequest
from django.utils.formats import get_format
from django.utils.translation import gettext as _

# A push is rendered once for every reader, with this mark where each reader's separator goes.
ANY_SEPARATOR = "\ue000"
_ANY_POINT = "\ue001"

separator = ContextVar("separator", default=",")


def number(value: int) -> str:
    return f"{value:,}".replace(",", separator.get()).replace("-", "−")


def decimal(value: float) -> str:
    """To one decimal place."""
    return f"{value:.1f}".replace(".", _point(separator.get()))


def percent(chance: float) -> str:
    """Never a flat 0% or 100% for something that can still go either way."""
    if 0 < chance <= 0.005:
        return _("under 1%")
    if 0.995 <= chance < 1 - 1e-9:
        return _("over 99%")
    return _("%(percent)d%%") % {"percent": round(100 * chance)}


def for_reader(text: str, mark: str) -> str:
    """A push's text, for one reader."""
    return text.replace(ANY_SEPARATOR, mark).replace(_ANY_POINT, _point(mark))


def separator_of(request: HttpRequest) -> str:
    """By the browser's first language, whether or not the site is translated into it."""
    asked = request.headers.get("Accept-Language", "").split(",")[0].split(";")[0].strip().lower()
    language = next((code for code in (asked, asked.split("-")[0]) if code in LANG_INFO), "en")
    mark: str = get_format("THOUSAND_SEPARATOR", lang=language)
    return mark.replace(" ", "\xa0") or ","


@contextmanager
def separated_by(mark: str) -> Iterator[None]:
    token = separator.set(mark)
    try:
        yield
    finally:
        separator.reset(token)


def _point(mark: str) -> str:
    """Those who group thousands with a comma write a decimal point, and the rest a comma."""
    return {ANY_SEPARATOR: _ANY_POINT, ",": "."}.get(mark, ",")
