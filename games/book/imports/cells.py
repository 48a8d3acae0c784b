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

from games import clock
from games.names import search_key
from games.web.fields import read_points
from games.web.refusals import Malformed, Refused

ABSENT = {"", "-", "–", "—", "/", "x", "n/a", "na", "#n/a", "null", "none", "nan", "dnp"}
_DAY_AND_MONTH = re.compile(r"(?<![\d.:/-])(\d\d?) ?([./-]) ?(\d\d?) ?\2 ?(?:\d\d|\d{4})(?!\d)")
_MAY_BEGIN_WITH_A_YEAR = re.compile(r"\d\d-(0\d|1[0-2])-([0-2]\d|3[01])(?!\d)")
_EXPONENT = re.compile(r"\d[.,]\d+[eE]\+?0?\d")
_NO_FRACTION = re.compile(r"[.,](0|00|0{4,})$")
_SERIALS = range(20_000, 60_000)  # a spreadsheet's own numbers for the days from 1954 to 2064
_DAY_ZERO = date(1899, 12, 30)


class DateOrderUnknown(Refused):
    """A question: which part comes first in dates such as this one."""

    def __init__(self, example: str, year_too: bool) -> None:
        super().__init__(example)
        self.example, self.year_too = example, year_too

    def __reduce__(self) -> tuple[type, tuple[str, bool]]:
        return type(self), (self.example, self.year_too)

    def __str__(self) -> str:
        if self.year_too:
            text = _("Which comes first in %(date)s: the day, the month or the year?")
        else:
            text = _("Which comes first in %(date)s, the day or the month?")
        return text % {"date": self.example}


def read_score(text: str) -> int:
    """Read a cell's number. A star beside it, as a winner may have, is no part of it."""
    plain = text.removeprefix("'").strip("* ")
    if _EXPONENT.fullmatch(plain):
        plain = f"{float(plain.replace(',', '.')):.4f}"
    try:
        return read_points(_NO_FRACTION.sub("", plain))
    except ValidationError:
        message = _("“%(text).20s” is not a score, which is a whole number from 0.")
        raise Malformed(message % {"text": text}) from None


def is_score(text: str) -> bool:
    with suppress(Malformed):
        return read_score(text) >= 0
    return False


def order_of(dates: Iterable[str], answer: str) -> str:
    """Return what a file's dates begin with. They show it, or else the `answer` does."""
    written = [found for found in map(_DAY_AND_MONTH.search, dates) if found]
    shown = {
        "day" if int(one[1]) > 12 else "month"
        for one in written
        if max(int(one[1]), int(one[3])) > 12
    }
    year_too = bool(written) and all(_MAY_BEGIN_WITH_A_YEAR.match(one[0]) for one in written)
    # Whoever writes dots begins with the day.
    doubtful = [one[0] for one in written if year_too or (one[1] != one[3] and one[2] != ".")]
    if len(shown) == 1 and not year_too:
        return shown.pop()
    if doubtful and answer not in ("day", "month", "year" if year_too else "day"):
        raise DateOrderUnknown(doubtful[0], year_too)
    return answer if doubtful else "day"


@lru_cache(maxsize=8192)
def read_date(text: str, *, first: str = "day", serial: bool = False) -> date | None:
    """Return the day that a cell names in full. With `serial`, it may be a spreadsheet's number."""
    if not 5 <= len(text) <= 60 or not re.search(r"\d", text):
        return None
    if serial and (days := re.fullmatch(r"(\d{5})([.,]\d+)?", text)) and int(days[1]) in _SERIALS:
        return _DAY_ZERO + timedelta(days=int(days[1]))
    if is_score(text) and len(text) != len("20250105"):
        return None
    year_first = first == "year" or bool(re.match(r"\D*\d{4}", text))
    words = re.sub(r"(?<=[^\W\d])\.|(?<=\d)\.(?= )", " ", " ".join(map(search_key, text.split())))
    order = {
        "dayfirst": first == "day" and not year_first,
        "yearfirst": year_first,
        "ignoretz": True,
    }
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

        def convertyear(self, year: int, century_specified: bool = False) -> int:
            """Take a year of two digits for the latest that has come."""
            now = clock.now().year
            return year if century_specified or year > 99 else now - (now - year) % 100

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
