"""Dates and scores, as people write them in a spreadsheet."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import date, datetime, timedelta
from functools import cache, lru_cache

from babel.dates import get_day_names, get_month_names
from dateutil import parser
from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.names import search_key
from games.web.fields import read_points
from games.web.refusals import Malformed, Refused

ABSENT = {"", "-", "–", "—", "/", "x", "n/a", "na", "#n/a", "null", "none", "nan", "dnp"}
_DAY_AND_MONTH = re.compile(r"(?<![\d.:/-])(\d\d?) ?([./-]) ?(\d\d?) ?\2 ?(?:\d\d|\d{4})(?!\d)")
_NO_FRACTION = re.compile(r"[.,](0|00|0{4,})$")
_SERIALS = range(20_000, 60_000)  # a spreadsheet's own numbers for the days from 1954 to 2064
_DAY_ZERO = date(1899, 12, 30)


class DateOrderUnknown(Refused):
    """A question: whether the day or the month comes first in dates such as this one."""

    def __init__(self, example: str) -> None:
        super().__init__(example)
        self.example = example

    def __str__(self) -> str:
        return _("Which comes first in %(date)s, the day or the month?") % {"date": self.example}


def read_score(text: str) -> int:
    try:
        return read_points(_NO_FRACTION.sub("", text.removeprefix("'")))
    except ValidationError:
        message = _("“%(text).20s” is not a score, which is a whole number from 0.")
        raise Malformed(message % {"text": text}) from None


def is_score(text: str) -> bool:
    with suppress(Malformed):
        return read_score(text) >= 0
    return False


def is_day_first(dates: Iterable[str], answer: str) -> bool:
    """Tell whether a file's dates begin with the day. They show it, or else the `answer` does."""
    doubtful, shown = "", set[bool]()
    for found in filter(None, map(_DAY_AND_MONTH.search, dates)):
        first, second = int(found[1]), int(found[3])
        if max(first, second) > 12:
            shown.add(first > 12)
        elif first != second and found[2] != ".":  # Whoever writes dots begins with the day.
            doubtful = doubtful or found[0]
    if len(shown) == 1:
        return shown.pop()
    if doubtful and answer not in ("day", "month"):
        raise DateOrderUnknown(doubtful)
    return answer != "month" or not doubtful


@lru_cache(maxsize=8192)
def read_date(text: str, *, day_first: bool = True, serial: bool = False) -> date | None:
    """Return the day that a cell names in full. With `serial`, it may be a spreadsheet's number."""
    if not 5 <= len(text) <= 60 or not re.search(r"\d", text):
        return None
    if serial and (days := re.fullmatch(r"(\d{5})([.,]\d+)?", text)) and int(days[1]) in _SERIALS:
        return _DAY_ZERO + timedelta(days=int(days[1]))
    if is_score(text) and len(text) != len("20250105"):
        return None
    year_first = bool(re.match(r"\D*\d{4}", text))
    words = re.sub(r"(?<=[^\W\d])\.|(?<=\d)\.(?= )", " ", " ".join(map(search_key, text.split())))
    order = {"dayfirst": day_first and not year_first, "yearfirst": year_first, "ignoretz": True}
    # Whatever the cell leaves out is taken from the default, and so differs between these two.
    defaults = datetime(2000, 1, 1), datetime(2004, 3, 3)
    with suppress(ValueError, OverflowError):
        one, other = (_parser().parse(words, default=day, **order) for day in defaults)  # type: ignore[call-overload]
        return one.date() if one.date() == other.date() else None
    return None


@cache
def _parser() -> parser.parser:
    """Make a reader of dates that knows the months and days of each of the site's languages."""
    languages = [code for code, _name in settings.LANGUAGES if len(code) == 2]

    def spellings(names: Iterable[str]) -> tuple[str, ...]:
        return tuple(search_key(name).rstrip(".") for name in names)

    class Words(parser.parserinfo):
        JUMP = [*parser.parserinfo.JUMP, "de", "del", "er", "le", "den"]
        MONTHS = [
            spellings(  # type: ignore[misc]  # The stubs allow three spellings at most.
                get_month_names(width, context, code)[month]
                for code in languages
                for width in ("wide", "abbreviated")
                for context in ("format", "stand-alone")
            )
            for month in range(1, 13)
        ]
        WEEKDAYS = [
            spellings([*english, *(get_day_names("wide", locale=one)[day] for one in languages)])  # type: ignore[misc]
            for day, english in enumerate(parser.parserinfo.WEEKDAYS)
        ]

    return parser.parser(Words())
