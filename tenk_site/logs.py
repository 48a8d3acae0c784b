"""Keeping the log small, and free of invite codes, game ids and links: each opens a door."""

import logging
import re
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass

from django.db import DatabaseError

LONGEST_ENTRY = 8000  # characters
MOST_REPEATS = 5
WINDOW = 600  # seconds

# A traceback's file names are matched first and kept, since they have a games/ folder too.
_SECRET = re.compile(
    r"""(?P<kept>File\ "[^"\n]*"|\bat\ \S+\.py:\d+)
      | (?P<route>(?:/|%2F)(?:r|games|link)(?:/|%2F)) [^\s/'"?&]+""",
    re.IGNORECASE | re.VERBOSE,
)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        text = _SECRET.sub(lambda found: found["kept"] or f"{found['route']}[hidden]", text)
        if len(text) > LONGEST_ENTRY:  # A traceback says most at its end.
            text = f"{text[: LONGEST_ENTRY // 4]}\n[...]\n{text[-LONGEST_ENTRY * 3 // 4 :]}"
        return text + getattr(record, "about_repeats", "")


class BadRequestInOneLine(logging.Filter):
    """A traceback means a fault of the site's, and a request that is refused is none."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", 500) < 500:
            record.exc_info = None
        return True


@dataclass
class _Repeats:
    since: float
    count: int = 0


class FewRepeats(logging.Filter):
    """Lets through a few entries of each kind in a window, and counts the rest."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__()
        self.clock = clock
        self.kinds: dict[object, _Repeats] = {}

    def filter(self, record: logging.LogRecord) -> bool:
        kind, now = _kind(record), self.clock()
        repeats = self.kinds.setdefault(kind, _Repeats(now))
        if now - repeats.since >= WINDOW:
            if (left_out := repeats.count - MOST_REPEATS) > 0:
                record.about_repeats = f"\n({left_out:,} more like this were left out.)"
            repeats = self.kinds[kind] = _Repeats(now)
        repeats.count += 1
        if repeats.count == MOST_REPEATS:
            record.about_repeats = "\n(More like this are left out for some minutes.)"
        return repeats.count <= MOST_REPEATS


def _kind(record: logging.LogRecord) -> object:
    """Name an entry by places in the code, since its text may differ at a visitor's will."""
    if not record.exc_info:
        # One line tells of several faults, such as a database that is locked or full.
        causes = [str(one) for one in record.args or () if isinstance(one, DatabaseError)]
        return (record.pathname, record.lineno, *causes)
    error, _value, trace = record.exc_info
    raised_at = [(frame.f_code, line) for frame, line in traceback.walk_tb(trace)][-1:]
    return (record.pathname, record.lineno, error, *raised_at)
