"""The mover's buttons."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.language.numbers import number
from games.rules.state import Offer, State
from games.table.presenters.arena import Arena
from games.table.presenters.gamble import at_stake, bust_warning, roll_dice

KEYS = {"roll": "R", "bank": "B", "call": "C", "piggyback": "P"}


@dataclass(frozen=True)
class Button:
    do: str
    label: str
    stake: str = ""

    @property
    def key(self) -> str:
        return KEYS.get(self.do, "")


@dataclass(frozen=True)
class Controls:
    buttons: list[Button]
    why: str = ""
    may_lose: bool = False  # by a bank


def present_controls(state: State, arena: Arena) -> Controls:
    if state.turn.farkle:
        count = len(state.turn.dice)
        # Translators: From 0 points. Under a button half a phone wide.
        again = ngettext("Roll %(count)d die from 0", "Roll %(count)d dice from 0", count)
        return Controls(
            [
                # Translators: A button: call the farkle, which gives up the turn's points and rolls
                # on.
                Button("call", _("Call it"), again % {"count": count}),
                Button("pass", _("Pass the dice")),
            ],
            why=bust_warning(state, 0, count)
            or _("The turn’s points are lost. Once a turn, you may call it and start again."),
        )
    if not state.turn.dice:
        return _first_roll(state)
    pick = arena.pick
    labels = ("roll", pick["roll"]), ("bank", pick["bank"])
    # Without a script, "pick dice first" would stay when they have been.
    return Controls(
        [Button(do, label, stake if arena.tray.picked else "") for do, (label, stake) in labels],
        why=pick["why"],
        may_lose=any("sure" in one for one in arena.picks.values()),
    )


def _first_roll(state: State) -> Controls:
    label = roll_dice(state.rules.dice)
    if offer := state.offer:
        warnings = (
            bust_warning(state, 0, state.rules.dice),
            bust_warning(state, offer.points, offer.dice, piggyback=True),
        )
        return Controls(
            [Button("roll", label, _("Start from 0")), _piggyback(state, offer)],
            why=" ".join(filter(None, warnings))
            or _("You may take over the last turn’s points, with the dice that it left."),
        )
    return Controls([Button("roll", label)], why=_no_piggyback(state))


def _piggyback(state: State, offer: Offer) -> Button:
    # Translators: A button half a phone wide: take over the last turn's points and dice.
    text = ngettext("Piggyback, %(count)d die", "Piggyback, %(count)d dice", offer.dice)
    return Button(
        "piggyback", text % {"count": offer.dice}, at_stake(state, offer.points, offer.dice)
    )


def _no_piggyback(state: State) -> str:
    """Say why no piggyback is offered, where a player would expect one."""
    last, rules = state.last, state.rules
    if not rules.piggyback or len(state.players) == 1 or not last or last.outcome != "bank":
        return ""
    if not state.mover.on_board:
        return _("You can piggyback once you are on the board.")
    text = _("No piggyback: %(points)s more would reach the target, which you must hit yourself.")
    return text % {"points": number(last.points)}
