"""The score pad for real dice: its keys, and the combinations that it adds up."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.rules.ruleset import Ruleset
from games.rules.scoring import FACES, Faces, of_a_kind, score
from games.rules.stakes import risk_of_rolling
from games.rules.state import State
from games.table.presenters.gamble import odds_of
from games.table.presenters.scoring import Combination, other_combinations


@dataclass(frozen=True)
class Pad:
    singles: list[tuple[Faces, int]]
    kinds: list[tuple[Faces, int]]
    others: list[Combination]
    left: list[tuple[str, str]]  # by the dice left: how many to roll, and the risk of that
    digits = ("1", "2", "3", "4", "5", "00", "6", "7", "8", "9", "0")


def as_scored(rules: Ruleset) -> Ruleset:
    """Return the rules as the pad applies them: it sees no roll, so a turn meets the opening."""
    return replace(rules, opening_in="turn")


def present_pad(state: State) -> Pad:
    rules = state.rules
    return Pad(
        singles=[((face,), score([face], rules)) for face in (1, 5)],
        kinds=[
            ((face,) * count, score([face] * count, rules))
            for count in range(3, rules.dice + 1)
            for face in FACES
            if of_a_kind(face, count, rules)
        ],
        others=other_combinations(rules),
        left=[_left(state, count) for count in range(rules.dice + 1)],
    )


def _left(state: State, count: int) -> tuple[str, str]:
    dice = count or state.rules.dice
    if count:
        words = ngettext("%(count)d die left.", "%(count)d dice left.", count) % {"count": count}
    else:
        words = _("Hot dice: all of them can be rolled again.")
    if not (chance := risk_of_rolling(state, 0, dice).farkle):
        return words, ""
    odds = odds_of(chance)
    risk = ngettext(
        "A roll is %(few)s in %(many)s to farkle.",
        "A roll is %(few)s in %(many)s to farkle.",
        odds.few,
    )
    return words, odds.fill(risk)
