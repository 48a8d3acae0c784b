"""The bots' names and characters, by strength."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext_lazy as _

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
