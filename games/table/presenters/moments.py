"""What has just happened: a mood for the look and the sound, and the words that call it out."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.text import capfirst
from django.utils.translation import gettext as _

from games.language.numbers import number
from games.language.text import sentence
from games.models import Side
from games.rules.choices import Choice
from games.rules.scoring import Faces
from games.rules.state import State
from games.table.presenters.ending import final_headline
from games.table.presenters.naming import big_roll
from games.table.presenters.tray import has_just_landed


@dataclass(frozen=True)
class LastTurn:
    player: Side
    words: str
    dice: Faces  # the roll or the keep that ended it, until the next is thrown
    lost: str


def moment_of(state: State, players: Sequence[Side], options: list[Choice]) -> tuple[str, str]:
    """Return the table's mood and its headline."""
    if state.to_move is None:
        return "ended" if state.winner is None else "win", final_headline(state, players)
    if state.turn.farkle:
        return "farkle", _("Farkle!")
    if state.turn.dice:
        return _roll(state, players[state.to_move], options[0])
    if not state.last:
        return "start", ""
    moods = {"bank": "bank", "farkle": "farkle", "bust": "farkle"}
    return moods.get(state.last.outcome, "skip"), ""


def mishap_of(state: State) -> str:
    """Call out a roll that has just lost its turn, unless it ended the game too."""
    if state.over or not state.last or not has_just_landed(state):
        return ""
    return {"farkle": _("Farkle!"), "bust": _("Past the target!")}.get(state.last.outcome, "")


def present_last_turn(state: State, players: Sequence[Side], words: str) -> LastTurn | None:
    if not (last := state.last):
        return None
    if state.turn.dice:
        return LastTurn(players[last.player], words, (), "")
    if last.outcome == "bank" and last.turn.rolls:
        return LastTurn(players[last.player], words, last.turn.rolls[-1].keep, "")
    dice = last.turn.dice if last.outcome in ("farkle", "bust") else ()
    lost = last.turn.points if dice else 0
    return LastTurn(players[last.player], words, dice, number(lost) if lost else "")


def _roll(state: State, mover: Side, best: Choice) -> tuple[str, str]:
    turn, cries = state.turn, list[str]()
    before = turn.rolls[-1] if turn.rolls else None
    hot = bool(before and len(before.keep) == len(before.dice))
    if hot:
        cries.append(_("Hot dice!"))
    elif before and not before.keep:
        cries.append(sentence(_("%(name)s called the farkle, and rolled again."), mover))
    elif turn.carried and not before:
        cries.append(_("Piggyback!"))
    if big := big_roll(best.keep, state.rules):
        # Translators: Calls out a combination, which comes capitalised: "Three pairs!"
        cries.append(sentence(_("%(roll)s!"), roll=str(capfirst(big))))
    return "hot" if hot else "big" if big else "roll", SafeString(" ".join(cries))
