"""The solver's advice, in words that a child can follow."""

from dataclasses import dataclass
from typing import TypeGuard

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.language.numbers import decimal, number, percent, plural_count
from games.models import Game
from games.rules.choices import legal_moves
from games.rules.ruleset import is_exact
from games.rules.scoring import Faces
from games.rules.stakes import bank_loses
from games.rules.state import State
from games.strategy.advice import Advice, Option, advise
from games.table import odds
from games.table.presenters.gamble import roll_dice


@dataclass(frozen=True)
class Suggestion:
    keep: Faces
    action: str
    risk: str
    worth: str


@dataclass(frozen=True)
class Hint:
    options: list[Suggestion]  # best first
    note: str


def wants_advice(game: Game | None) -> TypeGuard[Game]:
    """Whether hints are on, and a person has a choice to make."""
    if not game or not game.hints or not game.mover or game.mover.bot:
        return False
    return bool(game.state.turn.dice) or len(legal_moves(game.state)) > 1


def advice_for(game: Game | None) -> Advice | None:
    return advise(game.state, odds.library().table(game.ruleset)) if wants_advice(game) else None


def present_hint(state: State, advice: Advice) -> Hint:
    notes = {
        "estimate": _("These chances are estimates."),
        "solo": _("The best choice is the one expected to finish in the fewest turns."),
        "total": _("The best choice is the one with the highest final score to expect."),
        "points": _("These rules are not solved yet, so this advice goes by points alone."),
    }
    options = [
        Suggestion(one.move.keep, _action(one), _risk(state, one), _worth(one))
        for one in advice.options
    ]
    return Hint(options, notes.get(advice.basis, ""))


def _action(option: Option) -> str:
    values = {"points": number(option.turn_points)}
    match option.move.do:
        case "bank":
            return _("Bank %(points)s") % values
        case "pass":
            # Translators: Pass the dice on after a farkle, without calling it.
            return _("Pass")
        case "call":
            return _("Call the farkle")
        case "piggyback":
            return _("Piggyback on %(points)s") % values
    return roll_dice(option.dice)


def _risk(state: State, option: Option) -> str:
    if option.move.do == "bank" and bank_loses(state, option.move.keep):
        return _("Loses the game")
    if not (farkle := option.farkle):
        return _("No risk")
    if is_exact(state.rules):
        return _("%(chance)s chance of a farkle or going past") % {"chance": percent(farkle)}
    return _("%(chance)s chance of a farkle") % {"chance": percent(farkle)}


def _worth(option: Option) -> str:
    if option.chance is not None:
        # Translators: The chance of winning: "46% to win".
        return _("%(chance)s to win") % {"chance": percent(option.chance)}
    if option.turns is not None:
        count = plural_count(option.turns)
        # Translators: The number has one decimal place.
        text = ngettext("about %(turns)s turns to go", "about %(turns)s turns to go", count)
        return text % {"turns": decimal(option.turns)}
    if option.total is not None:
        # Translators: The final score to expect.
        return _("about %(points)s by the end") % {"points": number(round(option.total))}
    points = round(option.points)
    text = ngettext("about %(points)s point", "about %(points)s points", points)
    return text % {"points": number(points)}
