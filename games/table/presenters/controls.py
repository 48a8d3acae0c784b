"""The mover's buttons. Every keep is worded here, so the page only looks its selection up."""

import json

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.numbers import number
from games.common.refusals import reason
from games.rules.choices import Choice, choices
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.order import leader
from games.rules.reasons import IllegalMove, Why
from games.rules.ruleset import Ruleset, is_exact
from games.rules.scoring import FACES, Faces, keeps, of_a_kind, score
from games.rules.state import State
from games.table.presenters.scoring import six_dice_combinations
from games.table.presenters.table import View, goals


def present_controls(state: State) -> View:
    turn = state.turn
    if turn.farkle:
        count = len(turn.dice)
        call = ngettext("Call it, roll %(count)d die", "Call it, roll %(count)d dice", count)
        return {
            "first": ("call", call % {"count": count}),
            "second": ("pass", _("Pass the dice")),
            "why": _("The turn’s points are lost. Once a turn, you may call it and start again."),
        }
    if not turn.dice:
        view: View = {"first": ("roll", _("Roll 6 dice"))}
        if offer := state.offer:
            text = ngettext(
                "Piggyback on %(points)s, roll %(count)d die",
                "Piggyback on %(points)s, roll %(count)d dice",
                offer.dice,
            )
            values = {"points": number(offer.points), "count": offer.dice}
            view["second"] = ("piggyback", text % values)
        return view
    options = choices(state)
    table: dict[str, View] = {
        "": {"why": reason(IllegalMove(Why.KEEP_SOMETHING))},
        "other": {"why": reason(IllegalMove(Why.NOT_SCORING))},
    }
    if is_exact(state.rules):
        past = {"why": reason(IllegalMove(Why.PAST_TARGET, target=state.rules.target))}
        table |= {_key(keep): past for keep in keeps(turn.dice, state.rules)}
    table |= {_key(choice.keep): _wording(state, choice) for choice in options}
    return {
        "first": ("roll", _("Keep and roll")),
        "second": ("bank", _("Bank")),
        "keeps": json.dumps(table, ensure_ascii=False, separators=(",", ":")),
        "best": _key(options[0].keep),
        "best_label": _("Pick best score: %(points)s") % {"points": number(options[0].points)},
    }


def present_pad(rules: Ruleset) -> View:
    """The combinations that a real-dice score pad adds up."""
    return {
        "digits": ["1", "2", "3", "4", "5", "6", "7", "8", "9", "00", "0"],
        "singles": [((face,), score([face], rules)) for face in (1, 5)],
        "kinds": [
            ((face,) * count, score([face] * count, rules))
            for count in (3, 4, 5, 6)
            for face in FACES
            if of_a_kind(face, count, rules)
        ],
        "others": six_dice_combinations(rules),
    }


def _key(keep: Faces) -> str:
    return "".join(map(str, keep))


def _wording(state: State, choice: Choice) -> View:
    total = state.turn.points + choice.points
    if choice.hot_dice:
        roll = _("Hot dice! Keep %(points)s, roll all %(count)d")
    else:
        roll = ngettext(
            "Keep %(points)s, roll %(count)d die",
            "Keep %(points)s, roll %(count)d dice",
            choice.dice_left,
        )
    words: View = {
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
