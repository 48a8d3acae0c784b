"""The words on Roll and Bank: what each would do, and what is at stake."""

from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.language.numbers import number
from games.rules.choices import Choice
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.order import leader
from games.rules.reasons import IllegalMove, Why
from games.rules.stakes import bank_loses, risk_of_rolling
from games.rules.state import State

Label = tuple[str, str]  # what a button does, and the small words under that


class Odds(NamedTuple):
    few: int  # which decides the plural
    many: int

    def fill(self, text: str, **points: int) -> str:
        return text % {name: number(value) for name, value in (self._asdict() | points).items()}


def roll_label(state: State, choice: Choice) -> Label:
    if choice.cannot_roll:
        return _("Roll again"), _("You are on the target")
    stake = at_stake(state, state.turn.points + choice.points, choice.dice_left)
    return roll_dice(choice.dice_left), stake


def roll_dice(count: int) -> str:
    # Translators: A button half a phone wide.
    return ngettext("Roll %(count)d die", "Roll %(count)d dice", count) % {"count": count}


def at_stake(state: State, turn_points: int, dice: int) -> str:
    if not (risk := risk_of_rolling(state, turn_points, dice).either):
        # Translators: This roll has no risk. Under a button half a phone wide.
        return _("Cannot farkle")
    odds = odds_of(risk)
    text = ngettext(
        # Translators: The risk, under Roll: "1 in 3 to lose 450". Half a phone wide, so be brief.
        "%(few)s in %(many)s to lose %(points)s",
        "%(few)s in %(many)s to lose %(points)s",
        odds.few,
    )
    return odds.fill(text, points=turn_points)


def bust_warning(state: State, turn_points: int, dice: int, *, piggyback: bool = False) -> str:
    """Warn of going past the target, under rules where that puts the player out."""
    bust = state.rules.finish == "exact" and risk_of_rolling(state, turn_points, dice).bust
    if not bust:
        return ""
    odds = odds_of(bust)
    if piggyback:
        text = ngettext(
            "A piggyback is %(few)s in %(many)s to go past the target, which puts you out.",
            "A piggyback is %(few)s in %(many)s to go past the target, which puts you out.",
            odds.few,
        )
    else:
        text = ngettext(
            # Translators: Odds: "has 1 chance in 3 of going past".
            "A roll is %(few)s in %(many)s to go past the target, which puts you out.",
            "A roll is %(few)s in %(many)s to go past the target, which puts you out.",
            odds.few,
        )
    return odds.fill(text)


@lru_cache(maxsize=256)
def odds_of(chance: float) -> Odds:
    """Return the plainest odds, such as 1 in 3, that are close to a chance."""
    near = Fraction(chance).limit_denominator(9)
    if chance < 0.2:
        near = Fraction(1, round(1 / chance))
    elif near == 1 and chance < 1:
        near = 1 - Fraction(1, round(1 / (1 - chance)))
    return Odds(near.numerator, near.denominator)


def bank_label(state: State, choice: Choice) -> Label:
    # Translators: A button half a phone wide: "Bank 350".
    label = _("Bank %(points)s") % {"points": number(state.turn.points + choice.points)}
    return label, _needs(choice.cannot_bank) if choice.cannot_bank else _gain(state, choice)


def _needs(refusal: IllegalMove) -> str:
    values = {name: number(int(value)) for name, value in refusal.values.items()}
    match refusal.why:
        case Why.OPENING_ROLL:
            # Translators: Why one cannot bank yet. Under a button half a phone wide.
            return _("Needs %(opening)s in one roll") % values
        case Why.OPENING_TURN:
            return _("Needs %(opening)s in one turn") % values
        case Why.MINIMUM_BANK:
            return _("Needs at least %(minimum)s") % values
        case Why.ROUND_BANK:
            return _("Needs round hundreds")
    return _("Hot dice must be rolled")


def _gain(state: State, choice: Choice) -> str:
    rules, score = state.rules, state.mover.score + state.turn.points + choice.points
    if state.last_round or score >= rules.target or rules.bump != "no":
        after = play(state, Move("bank", choice.keep))
        if after.winner == state.to_move:
            # Translators: What banking now would do. Under a button half a phone wide.
            return _("Wins the game") if len(state.players) > 1 else _("Ends the game")
        if bank_loses(state, choice.keep):
            return _("Loses the game")
        if after.last and after.last.bumps:
            return _("Bumps a rival back")
        if after.last_round == "target" and not state.last_round:
            return _("Starts the last round")
    if not state.mover.on_board:
        return _("Gets you on the board")
    ahead = leader(state)
    if ahead is not None and ahead != state.to_move and score > state.players[ahead].score:
        return _("Takes the lead")
    # Translators: The score that banking would give. Under a button half a phone wide.
    return _("Makes you %(score)s") % {"score": number(score)}
