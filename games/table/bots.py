"""The bots' names and characters, by strength, and how fast they play."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.language.text import Text
from games.models import BotSpeed


@dataclass(frozen=True)
class Character:
    name: str
    level: Text
    about: Text


BOTS = {
    "easy": Character(
        "Pip",
        pgettext_lazy("strength of a bot", "Easy"),
        _("Grabs every point, and trusts to luck."),
    ),
    "steady": Character(
        "Tally",
        pgettext_lazy("strength of a bot", "Steady"),
        _("Plays each turn for the most points."),
    ),
    "perfect": Character(
        "Oracle",
        pgettext_lazy("strength of a bot", "Perfect"),
        _("Knows the odds of every position."),
    ),
}


@dataclass(frozen=True)
class Pace:
    """The seconds that a bot leaves people to follow it."""

    name: Text
    before_turn: float  # to take in how the turn before ended
    after_roll: float
    after_pick: float


PACES: dict[str, Pace] = {
    BotSpeed.RELAXED: Pace(pgettext_lazy("speed of the bots", "Relaxed"), 1.8, 1.2, 0.9),
    BotSpeed.QUICK: Pace(pgettext_lazy("speed of the bots", "Quick"), 0.9, 0.6, 0.4),
    # Once it has begun, its turn does not wait to fall due again.
    BotSpeed.INSTANT: Pace(pgettext_lazy("speed of the bots", "Instant"), 0.3, 0.3, 0),
}
