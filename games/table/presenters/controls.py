"""The mover's buttons. Every keep is worded here, so the page only looks its selection up."""

import json
from dataclasses import dataclass
from typing import TypedDict

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.numbers import number
from games.common.refusals import reason
from games.rules.choices import Choice, choices
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.order import leader
from games.rules.reasons import IllegalMove, Why
from games.rules.ruleset import is_exact
from games.rules.scoring import Faces, keeps
from games.rules.state import Offer, State
from games.table.presenters.words import goals


@dataclass(frozen=True)
class Button:
    do: str
    label: str


@dataclass(frozen=True)
class Controls:
    first: Button
    second: Button | None = None
    why: str = ""
    keeps: str = ""  # as JSON, the `Wording` of each selection by its faces
    best: str = ""  # the faces of the keep that scores most
    best_label: str = ""


class Wording(TypedDict, total=False):
    """What the page says while these dice are picked."""

    total: str
    roll: str
    bank: str
    can: list[str]
    why: str
    goals: tuple[str, str]


def present_controls(state: State) -> Controls:
    turn = state.turn
    if turn.farkle:
        count = len(turn.dice)
        call = ngettext("Call it, roll %(count)d die", "Call it, roll %(count)d dice", count)
        return Controls(
            Button("call", call % {"count": count}),
            Button("pass", _("Pass the dice")),
            why=_("The turn’s points are lost. Once a turn, you may call it and start again."),
        )
    if not turn.dice:
        piggyback = _piggyback(state.offer) if state.offer else None
        return Controls(Button("roll", _("Roll 6 dice")), piggyback)
    options = choices(state)
    return Controls(
        Button("roll", _("Keep and roll")),
        Button("bank", _("Bank")),
        keeps=json.dumps(_wordings(state, options), ensure_ascii=False, separators=(",", ":")),
        best=_key(options[0].keep),
        best_label=_("Pick best score: %(points)s") % {"points": number(options[0].points)},
    )


def _piggyback(offer: Offer) -> Button:
    text = ngettext(
        "Piggyback on %(points)s, roll %(count)d die",
        "Piggyback on %(points)s, roll %(count)d dice",
        offer.dice,
    )
    return Button("piggyback", text % {"points": number(offer.points), "count": offer.dice})


def _wordings(state: State, options: list[Choice]) -> dict[str, Wording]:
    wordings = {
        "": Wording(why=reason(IllegalMove(Why.KEEP_SOMETHING))),
        "other": Wording(why=reason(IllegalMove(Why.NOT_SCORING))),
    }
    if is_exact(state.rules):
        past = Wording(why=reason(IllegalMove(Why.PAST_TARGET, target=state.rules.target)))
        wordings |= {_key(keep): past for keep in keeps(state.turn.dice, state.rules)}
    return wordings | {_key(choice.keep): _wording(state, choice) for choice in options}


def _key(keep: Faces) -> str:
    return "".join(map(str, keep))


def _wording(state: State, choice: Choice) -> Wording:
    total = state.turn.points + choice.points
    if choice.hot_dice:
        roll = _("Hot dice! Keep %(points)s, roll all %(count)d")
    else:
        roll = ngettext(
            "Keep %(points)s, roll %(count)d die",
            "Keep %(points)s, roll %(count)d dice",
            choice.dice_left,
        )
    words: Wording = {
        "total": number(total),
        "roll": roll % {"points": number(choice.points), "count": choice.dice_left},
        "bank": _bank_label(state, choice) % {"points": number(total)},
        "can": ["roll"] * (not choice.cannot_roll) + ["bank"] * (not choice.cannot_bank),
    }
    if refusal := choice.cannot_roll or choice.cannot_bank:
        words["why"] = reason(refusal)
    if any(goal := goals(state, total)):
        words["goals"] = goal
    return words


def _bank_label(state: State, choice: Choice) -> str:
    """A bank that settles the game for its player says so."""
    reaches = state.mover.score + state.turn.points + choice.points >= state.rules.target
    if not choice.cannot_bank and (reaches or state.closer is not None):
        after = play(state, Move("bank", choice.keep))
        if after.winner == state.to_move:
            return _("Bank %(points)s and win")
        if leader(after) != state.to_move:
            return _("Bank %(points)s and lose")
    return _("Bank %(points)s")
