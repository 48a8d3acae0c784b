"""How a turn ended, and what the mover is playing for, in words."""

from django.utils.translation import gettext as _

from games.common.numbers import number
from games.common.text import sentence
from games.models import By
from games.rules.order import leader
from games.rules.ruleset import STEP, is_exact
from games.rules.state import State


def turn_in_words(name: object, outcome: str, points: int, lost: int, by: str = "") -> str:
    match outcome:
        case "bank" if by == By.TIMER:
            text = _("Time ran out: %(points)s banked for %(name)s")
        case "skip" if by == By.TIMER:
            text = _("Time ran out for %(name)s")
        case "bank" if lost:
            text = _("%(name)s lost %(lost)s to a farkle, then banked %(points)s")
        case "bank":
            text = _("%(name)s banked %(points)s")
        case "farkle" if points:
            text = _("%(name)s farkled a third time, and paid %(points)s")
        case "farkle":
            text = _("%(name)s farkled and lost %(lost)s") if lost else _("%(name)s farkled")
        case "bust":
            text = _("%(name)s went past the target")
        case "skip":
            text = _("%(name)s was skipped")
        case "leave":
            text = _("%(name)s left the game")
        case "six":
            text = _("%(name)s rolled six of a kind")
        case _other:
            text = _("%(name)s’s turn was cut short")
    return sentence(text, name, points=abs(points), lost=lost)


def goals(state: State, turn_points: int) -> tuple[str, str]:
    """What the mover is playing for, as told to them and to the others."""
    rules, total = state.rules, state.mover.score + turn_points
    if state.closer is not None:
        best = max(state.players[i].score for i in state.remaining if i != state.to_move)
        points = best + STEP - total
        if points > 0 and (turn_points or leader(state) != state.to_move):
            texts = (
                _("Last round! You need %(points)s more to win"),
                _("Last round! %(points)s more to win"),
            )
        else:
            texts = _("Last round! You have enough to lead"), _("Last round! Enough to lead")
    elif not state.mover.on_board and not _has_opened(state, turn_points):
        points = rules.opening
        if rules.opening_in == "roll":
            texts = (
                _("You need %(points)s in one roll to get on the board"),
                _("It takes %(points)s in one roll to get on the board"),
            )
        else:
            texts = (
                _("You need %(points)s in one turn to get on the board"),
                _("It takes %(points)s in one turn to get on the board"),
            )
    elif is_exact(rules) and total < rules.target:
        points = rules.target - total
        texts = _("You need exactly %(points)s more"), _("Exactly %(points)s to go")
    else:
        return "", ""
    values = {"points": number(points)}
    return texts[0] % values, texts[1] % values


def _has_opened(state: State, turn_points: int) -> bool:
    rules, turn = state.rules, state.turn
    if rules.opening_in == "turn":
        return turn_points >= rules.opening
    return (turn.opened and not turn.farkle) or turn_points - turn.points >= rules.opening
