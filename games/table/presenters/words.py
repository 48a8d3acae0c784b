"""How a turn ended, in words."""

from collections.abc import Sequence
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.language.text import named, sentence
from games.models import By
from games.rules.scoring import DICE


def turn_in_words(
    name: object,
    outcome: str,
    points: int,
    lost: int,
    by: str = "",
    *,
    cancelled: bool = False,
    dice: int = DICE,
) -> str:
    match outcome:
        case "bank" if by == By.TIMER:
            text = _("Time ran out: %(points)s banked for %(name)s")
        case "skip" if by == By.TIMER:
            text = _("Time ran out for %(name)s")
        case "bank" if lost:
            text = _("%(name)s lost %(lost)s to a farkle, then banked %(points)s")
        case "bank":
            # Translators: These lines of the log have no full stop. Some pages add one.
            text = _("%(name)s banked %(points)s")
        case "farkle" if cancelled:
            text = _("%(name)s farkled a third time, which cancelled a bank of %(points)s")
        case "farkle" if points:
            # Translators: The third in a row, which costs points.
            text = _("%(name)s farkled a third time, and paid %(points)s")
        case "farkle":
            text = _("%(name)s farkled and lost %(lost)s") if lost else _("%(name)s farkled")
        case "bust":
            text = _("%(name)s went past the target")
        case "skip":
            text = _("%(name)s was skipped")
        case "leave":
            text = _("%(name)s left the game")
        case "six" if dice < DICE:
            text = _("%(name)s rolled five of a kind")
        case "six":
            text = _("%(name)s rolled six of a kind")
        case _other:
            text = _("%(name)s’s turn was cut short")
    return sentence(text, name, points=abs(points), lost=lost)


def recent_in_words(players: Sequence[object], turn: list[Any], dice: int) -> str:
    """A turn as `Game.recent` keeps it."""
    player, outcome, points, lost, by, *setbacks = turn
    cancelled, bumps = setbacks or (False, ())
    words = turn_in_words(
        players[player], outcome, points, lost, by, cancelled=cancelled, dice=dice
    )
    told = [bump_in_words(players[one], players[other], score) for one, other, score in bumps]
    return SafeString(" · ".join([words, *told]))


def bump_in_words(name: object, rival: object, score: int) -> str:
    text = _("%(name)s bumped %(rival)s back to %(points)s")
    return sentence(text, name, rival=named(rival), points=score)


def with_full_stop(words: str) -> SafeString:
    """A line of the log, or a headline, as it stands among other sentences."""
    return format_html("{}.", words)
