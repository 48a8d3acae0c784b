"""Dates and times as the reader's locale writes them."""

import re
from datetime import date, datetime

from babel.dates import format_date, format_skeleton

from games.language.readers import Reader

# Each style is a CLDR skeleton: the parts to show, which the locale orders and punctuates.
DAY_STYLES = {
    "short": "yMMMd",  # 1 Jan 2030
    "near": "MMMd",  # 1 Jan
    "yearless": "MMMMd",  # 1 January
    "month": "yMMMM",  # January 2030
    "weekday": "E",  # Tue
}
FIRST_OF_THE_MONTH = {"fr": "1er"}  # which CLDR leaves out


def day_in_words(day: date, style: str = "long") -> str:
    """Write a day in full, or in one of `DAY_STYLES`."""
    reader, midnight = Reader.now(), datetime(day.year, day.month, day.day)
    if style == "long":
        text = format_date(midnight, "long", reader.locale_of_words)
    else:
        text = format_skeleton(DAY_STYLES[style], midnight, locale=reader.locale_of_words)
    return re.sub(r"^1(?=\s)", first_of_the_month(), text)


def first_of_the_month() -> str:
    return FIRST_OF_THE_MONTH.get(Reader.now().language, "1")


def time_in_words(moment: datetime, day_style: str = "") -> str:
    """Write a moment's time in its own zone, after its day if that is given a style."""
    time = format_skeleton("Hm", moment, moment.tzinfo, locale=Reader.now().locale_of_words)
    return f"{day_in_words(moment, day_style)}, {time}" if day_style else time
