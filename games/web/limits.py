"""Rate limits. Each process counts in its own memory and tells the others, so none ever waits."""

import hashlib
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum

from django.conf import settings
from django.core.cache import cache
from django.dispatch import Signal
from django.utils.translation import gettext, gettext_noop

from games import clock
from games.web.refusals import TooMany

counted = Signal()


@dataclass(frozen=True)
class Count:
    key: str
    more: int
    seconds: int  # for which it is kept

    def add(self) -> int:
        """The total so far."""
        with suppress(ValueError):  # The total may vanish between the two calls.
            if not cache.add(self.key, self.more, self.seconds):
                return cache.incr(self.key, self.more)
        return self.more


class Limit(Enum):
    """How many, in how many seconds. Each is far above what a family at one address brings."""

    ROOMS = (60, 3600, gettext_noop("Too many rooms were made from here. Try again in an hour."))
    GUESTS = (300, 3600, gettext_noop("Too many new players came from here. Try again in an hour."))
    CHAT = (30, 30, gettext_noop("You are chatting too fast. Wait half a minute."))
    CHANGES = (120, 60, gettext_noop("That is too many changes at once. Wait a minute."))
    CLAIMS = (240, 3600, gettext_noop("Too many have asked for seats here. Try again in an hour."))
    SOLVES = (20, 3600, gettext_noop("Too many new house rules to solve. Try again in an hour."))
    PREVIEWS = (100, 60, gettext_noop("Too many rules were tried from here. Wait a minute."))
    IMPORTS = (300, 3600, gettext_noop("Too many files came from here. Try again in an hour."))
    SIGN_INS = (30, 600, gettext_noop("Too many tries at signing in. Wait ten minutes."))
    PASSWORDS = (300, 600, gettext_noop("Too many passwords came from here. Wait ten minutes."))
    WRONG_CODES = (100, 600, gettext_noop("Too many wrong codes were tried. Wait ten minutes."))
    SOCKETS = (600, 60, gettext_noop("Too many connections came from here. Wait a minute."))

    def __init__(self, most: int, seconds: int, sentence: str) -> None:
        self.most, self.seconds, self.sentence = most, seconds, sentence

    def spend(self, who: object) -> None:
        """Count one more for an address or a person, and refuse it if that is too many."""
        if self._count(who, 1) > self.most:
            raise TooMany(gettext(self.sentence))

    def refund(self, who: object) -> None:
        self._count(who, -1)

    def check(self, who: object) -> None:
        """Refuse once the limit is spent, without counting."""
        if self._count(who, 0) >= self.most:
            raise TooMany(gettext(self.sentence))

    def _count(self, who: object, more: int) -> int:
        if not settings.RATE_LIMITS:
            return 0
        window = int(clock.now().timestamp()) // self.seconds
        key = f"{self.name}:{window}:{hashlib.sha256(str(who).encode()).hexdigest()[:24]}"
        if not more:
            return int(cache.get(key, 0))
        count = Count(key, more, self.seconds * 2)
        counted.send(None, count=count)
        return count.add()
