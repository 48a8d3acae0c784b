"""Numbers as the reader's locale writes them: 12,345.5 or 12.345,5 or 12’345.5."""

from decimal import Decimal
from functools import lru_cache

from babel import Locale
from babel.numbers import format_decimal, format_percent, get_decimal_symbol, get_group_symbol
from django.utils.translation import gettext as _

from games.language.readers import Reader, current_locale


def number(value: int) -> str:
    return _written(value, "", current_locale.get())


def decimal(value: float) -> str:
    """Write a number to one decimal place. A noun after it takes `plural_count(value)`."""
    return _written(round(value, 1), ".0", current_locale.get())


def plural_count(value: float) -> int:
    """Return a count for `ngettext`, which takes only whole numbers, that suits `decimal(value)`.

    French writes "0,4 tour" and "1,5 tour" as it does "1 tour", where English has "1.0 turns".
    """
    form = Locale.parse(Reader.now().locale_of_words).plural_form
    wanted = form(Decimal(f"{value:.1f}"))
    return next((count for count in range(1, 101) if form(count) == wanted), 2)


def percent(chance: float) -> str:
    """Write a whole percentage, but never 0% or 100% for what can still go either way."""
    if 0 < chance <= 0.005:
        return _("under 1%")
    if 0.995 <= chance < 1 - 1e-9:
        return _("over 99%")
    return _with_percent_sign(number(round(100 * chance)))


def fine_percent(chance: float) -> str:
    """Write a percentage to one decimal place."""
    return _with_percent_sign(decimal(100 * chance))


def _with_percent_sign(figure: str) -> str:
    return format_percent(0, locale=Reader.now().locale_of_words).replace("0", figure)


@lru_cache(maxsize=4096)
def _written(value: float, fraction: str, locale: str) -> str:
    # The locale's marks go in last, as Babel takes two Swiss apostrophes for quotes and drops them.
    grouping = Locale.parse(locale).decimal_formats[None].pattern.partition(".")[0]
    text = format_decimal(value, grouping + fraction, "en")
    # Some fonts lack the narrow space, and others make it too narrow to see.
    group = get_group_symbol(locale).replace("'", "’").replace("\u202f", "\xa0")
    return text.translate({ord(","): group, ord("."): get_decimal_symbol(locale), ord("-"): "−"})
