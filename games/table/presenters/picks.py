"""What the table says while dice are picked. Every keep is worded, so the page only looks it up."""

from typing import TypedDict

from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.language.numbers import number
from games.rules.choices import Choice
from games.rules.reasons import IllegalMove, Why
from games.rules.ruleset import is_exact
from games.rules.scoring import keeps
from games.rules.stakes import bank_loses
from games.rules.state import State
from games.table.presenters.gamble import Label, bank_label, bust_warning, roll_label
from games.table.presenters.goals import goals
from games.table.presenters.guide import tip
from games.table.presenters.naming import keep_in_words
from games.table.presenters.race import lane_length, share
from games.table.presenters.tray import key_of, wastes_dice
from games.table.recent import Recent
from games.web.refusals import reason


class Pick(TypedDict, total=False):
    """The table's words for one pick. A key that is absent reads as it does with no pick."""

    name: str
    total: str  # the turn points
    reach: str  # where they would take the mover, as a share of the lane
    goals: tuple[str, str]
    tip: str
    roll: Label
    bank: Label
    sure: Label  # for Bank, once the player has been asked
    can: list[str]  # Only a legal keep has this.
    why: str


def present_picks(state: State, options: list[Choice], recent: Recent) -> dict[str, Pick]:
    """Word each pick, by its faces: "" is no dice, and "other" any pick that is not listed."""
    can_bank = any(not one.cannot_bank for one in options)
    picks = {"": _standing(state, state.turn_points, can_bank)}
    picks[""]["tip"] = tip(state, None, options, recent)
    if not options:
        return picks
    # Translators: Under a button half a phone wide.
    first = _("Pick dice first")
    # Translators: Verbs, on buttons half a phone wide.
    picks[""] |= Pick(roll=(_("Roll again"), first), bank=(_("Bank"), first), why="")
    picks["other"] = Pick(why=_("Only dice that score can be kept."))
    if is_exact(state.rules):
        past = Pick(why=reason(IllegalMove(Why.PAST_TARGET, target=state.rules.target)))
        picks |= {key_of(keep): past for keep in keeps(state.turn.dice, state.rules)}
    return picks | {key_of(one.keep): _pick(state, one, options, recent) for one in options}


def _standing(state: State, turn_points: int, can_bank: bool) -> Pick:
    reach = share(state.mover.score + turn_points, lane_length(state))
    needed = goals(state, turn_points, can_bank=can_bank)
    return Pick(name="", total=number(turn_points), reach=reach, goals=needed)


def _pick(state: State, choice: Choice, options: list[Choice], recent: Recent) -> Pick:
    total = state.turn.points + choice.points
    pick = _standing(state, total, not choice.cannot_bank) | Pick(
        name=_name(state, choice),
        tip=tip(state, choice, options, recent),
        roll=roll_label(state, choice),
        bank=bank_label(state, choice),
        can=["roll"] * (not choice.cannot_roll) + ["bank"] * (not choice.cannot_bank),
        why=_caution(state, choice, options),
    )
    if not choice.cannot_bank and bank_loses(state, choice.keep):
        pick["sure"] = _("Yes, bank %(points)s") % {"points": number(total)}, pick["bank"][1]
    return pick


def _name(state: State, choice: Choice) -> str:
    name = f"{capfirst(keep_in_words(choice.keep, state.rules))} · {number(choice.points)}"
    return " · ".join([name, _("Hot dice!")]) if choice.hot_dice else name


def _caution(state: State, choice: Choice, options: list[Choice]) -> str:
    """Give the graver of two cautions."""
    total = state.turn.points + choice.points
    if not choice.cannot_roll and (warning := bust_warning(state, total, choice.dice_left)):
        return warning
    if lesser := wastes_dice(choice, options):
        # Translators: "keep" names the dice to keep instead: "a 5".
        text = _("That uses up more dice, for no more points. Better: %(keep)s.")
        return text % {"keep": keep_in_words(lesser.keep, state.rules)}
    return ""
