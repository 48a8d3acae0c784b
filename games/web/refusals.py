"""Saying no: each refusal is a sentence for the sender, and leaves everything as it was."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext, gettext_noop

from games.language.numbers import number
from games.rules.reasons import RuleError

DATABASE_DOWN = (OperationalError, InterfaceError)
_COMMIT_UNANSWERED = "08007"  # in SQL's words, "transaction resolution unknown"

logger = logging.getLogger(__name__)


class Refused(Exception):
    status = 409


class Malformed(Refused):
    status = 400


class Forbidden(Refused):
    status = 403


class NotFound(Refused):
    status = 404


class TooMany(Refused):
    status = 429


class Busy(Refused):
    status = 503

    def __init__(self) -> None:
        super().__init__(gettext("The server is very busy. Try again in a few seconds."))


class TooLarge(Refused):
    status = 413

    def __init__(self, message: str = "") -> None:
        super().__init__(message or gettext("That is more than this site takes at once."))


class Stale(Refused):
    """The turn has changed since the sender saw it."""

    def __init__(self, message: str = "") -> None:
        super().__init__(
            message
            or gettext("The table had already moved on, so that was not played. Here it is now.")
        )


class Unsure(Refused):
    """A question: the same points, sent again as `sure`, are taken."""

    def __init__(self, question: str, points: int) -> None:
        super().__init__(question)
        self.points = points


class Unavailable(Refused):
    """The disk is full, or the database is locked or out of reach."""

    status = 503
    sentence = gettext_noop("The server cannot use its database just now. Try again in a moment.")

    def __init__(self, cause: Exception) -> None:
        logger.error("The database failed: %s", cause)
        super().__init__(gettext(self.sentence))


class NotSaved(Unavailable):
    """The same, where it is known to have come before the commit."""

    sentence = gettext_noop(
        "The server cannot use its database just now, so nothing was changed. "
        "Try again in a moment."
    )

    def __init__(self, cause: Exception) -> None:
        if getattr(cause.__cause__, "sqlstate", None) == _COMMIT_UNANSWERED:
            self.sentence = Unavailable.sentence
        super().__init__(cause)


@contextmanager
def saving() -> Iterator[None]:
    """Around work whose last use of the database is its commit."""
    try:
        yield
    except DATABASE_DOWN as error:
        raise NotSaved(error) from error


def as_json(refusal: Refused) -> dict[str, object]:
    details = {"sure": refusal.points} if isinstance(refusal, Unsure) else {}
    return {"error": str(refusal), **details}


def reason(refusal: RuleError) -> str:
    """A refusal of the rules, in the reader's language."""
    return gettext(refusal.why.value) % {
        key: number(value) if isinstance(value, int) else value
        for key, value in refusal.values.items()
    }
