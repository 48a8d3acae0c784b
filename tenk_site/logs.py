"""Keeping invite codes, game ids and sign-in links out of the log: each of them opens a door."""

import logging
import re

# A traceback's file names are matched first and kept, since they have a games/ folder too.
_SECRET = re.compile(
    r"""(?P<kept>File\ "[^"\n]*"|\bat\ \S+\.py:\d+)
      | (?P<route>(?:/|%2F)(?:r|games|link)(?:/|%2F)) [^\s/'"?&]+""",
    re.IGNORECASE | re.VERBOSE,
)


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        return _SECRET.sub(lambda found: found["kept"] or f"{found['route']}[hidden]", text)


class BadRequestInOneLine(logging.Filter):
    """A traceback means a fault of the site's, and a request that is refused is none."""

    def filter(self, record: logging.LogRecord) -> bool:
        if getattr(record, "status_code", 500) < 500:
            record.exc_info = None
        return True
