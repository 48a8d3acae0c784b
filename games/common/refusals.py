"""Saying no: each refusal is a sentence for the sender, and leaves everything as it was."""

import logging

from django.utils.translation import gettext

from games.common.numbers import number
from games.rules.reasons import RuleError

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


class Stale(Refused):
    """The room has changed since the sender saw it."""

    def __init__(self) -> None:
        super().__init__(
            gettext("The table had already moved on, so that was not played. Here it is now.")
        )


class NotSaved(Refused):
    """The disk is full, or the database is locked or out of reach."""

    status = 503

    def __init__(self, cause: Exception) -> None:
        logger.error("The database failed: %s", cause)
        super().__init__(
            gettext(
                "The server cannot use its database just now, so nothing was changed. "
                "Try again in a moment."
            )
        )


def reason(refusal: RuleError) -> str:
    """A refusal of the rules, in the reader's language."""
    return gettext(refusal.why.value) % {
        key: number(value) if isinstance(value, int) else value
        for key, value in refusal.values.items()
    }
