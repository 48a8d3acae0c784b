"""Points, grouped as the reader's locale groups them: 1,250 or 1.250 or 1 250."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from django.conf import settings
from django.conf.locale import LANG_INFO
from django.http import HttpRequest
from django.utils.formats import get_format
from django.utils.translation import gettext as _

_FORMATS = {*LANG_INFO, "de-ch"}  # Django has Swiss formats, but does not list them.

separator = ContextVar("separator", default=",")


def number(value: int) -> str:
    return f"{value:,}".replace(",", separator.get()).replace("-", "−")


def decimal(value: float) -> str:
    """To one place. Those who group thousands with a comma write a point, and the rest a comma."""
    return f"{value:.1f}".replace(".", "." if separator.get() == "," else ",")


def percent(chance: float) -> str:
    """Never a flat 0% or 100% for something that can still go either way."""
    if 0 < chance <= 0.005:
        return _("under 1%")
    if 0.995 <= chance < 1 - 1e-9:
        return _("over 99%")
    return _("%(percent)d%%") % {"percent": round(100 * chance)}


def separator_of(request: HttpRequest) -> str:
    """By the browser's first language, translated or not, unless another has been picked."""
    asked = request.headers.get("Accept-Language", "").split(",")[0].split(";")[0].strip().lower()
    codes = [asked, asked.split("-")[0]]
    picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if picked in dict(settings.LANGUAGES) and picked not in codes:
        codes = [picked]
    language = next((code for code in codes if code in _FORMATS), "en")
    mark: str = get_format("THOUSAND_SEPARATOR", lang=language)
    return mark.replace(" ", "\xa0") or ","


@contextmanager
def separated_by(mark: str) -> Iterator[None]:
    token = separator.set(mark)
    try:
        yield
    finally:
        separator.reset(token)
