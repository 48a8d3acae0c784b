"""The bots' names and characters, by strength, and how fast they play."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

from games.models import BotSpeed

if TYPE_CHECKING:
    from django.utils.functional import _StrPromise


@dataclass(frozen=True)
class Character:
    name: str
    level: "_StrPromise"
    about: "_StrPromise"


BOTS = {
    "easy": Character("Pip", _("Easy"), _("Grabs every point, and trusts to luck.")),
    "steady": Character("Tally", _("Steady"), _("Plays each turn for the most points.")),
    "perfect": Character("Oracle", _("Perfect"), _("Knows the odds of every position.")),
}


@dataclass(frozen=True)
class Pace:
    """The seconds that a bot leaves people to follow it."""

    name: "_StrPromise"
    before_turn: float  # to take in how the turn before ended
    after_roll: float
    after_pick: float


PACES: dict[str, Pace] = {
    BotSpeed.RELAXED: Pace(_("Relaxed"), 1.8, 1.2, 0.9),
    BotSpeed.QUICK: Pace(_("Quick"), 0.9, 0.6, 0.4),
    # Once it has begun, its turn does not wait to fall due again.
    BotSpeed.INSTANT: Pace(_("Instant"), 0.3, 0.3, 0),
}
