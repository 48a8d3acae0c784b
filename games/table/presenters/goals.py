"""What the mover is playing for, as told to them and to the others."""

from django.utils.translation import gettext as _

from games.language.numbers import number
from games.rules.order import leader
from games.rules.ruleset import STEP, is_exact
from games.rules.setbacks import FARKLES_FOR_PENALTY
from games.rules.stakes import least_to_lead
from games.rules.state import State
from games.table.presenters.race import nobody_has_scored


def goals(state: State, turn_points: int, *, can_bank: bool) -> tuple[str, str]:
    points, yours, theirs = _goal(state, turn_points, can_bank)
    values = {"points": number(points)}
    return yours % values, theirs % values


def _goal(state: State, turn_points: int, can_bank: bool) -> tuple[int, str, str]:
    rules, mover = state.rules, state.mover
    short = rules.target - mover.score - turn_points
    if state.turn.farkle:
        # Translators: "They" is the one player whose turn it is, and "it" their farkle.
        return 0, "", _("They may call it, and roll again from nothing")
    to_open = not mover.on_board and not _has_opened(state, turn_points)
    if state.last_round and len(state.remaining) > 1:
        if not turn_points and nobody_has_scored(state):
            return _to_all(0, _("Last round! Nobody has scored yet"))
        if not (to_open and rules.opening_in == "roll"):  # where no sum of points is enough
            return _lead(state, turn_points, can_bank)
    if to_open:
        if rules.opening_in == "roll":
            return (
                rules.opening,
                _("You need %(points)s in one roll to get on the board"),
                _("It takes %(points)s in one roll to get on the board"),
            )
        return (
            rules.opening,
            _("You need %(points)s in one turn to get on the board"),
            _("It takes %(points)s in one turn to get on the board"),
        )
    if mover.farkles == FARKLES_FOR_PENALTY - 1:
        if rules.third_farkle_cancels and mover.banks:
            return _to_all(0, _("A third farkle would cancel the last bank"))
        if cost := min(rules.three_farkles_penalty, mover.score):
            return _to_all(cost, _("A third farkle would cost %(points)s"))
    if short <= 0 or rules.finish == "rounds":
        return 0, "", ""
    if is_exact(rules):
        return short, _("You need exactly %(points)s more"), _("Exactly %(points)s to go")
    # Translators: The points still needed to reach the target.
    return _to_all(short, _("%(points)s to go"))


def _to_all(points: int, text: str) -> tuple[int, str, str]:
    return points, text, text


def _lead(state: State, turn_points: int, can_bank: bool) -> tuple[int, str, str]:
    if state.mover.score and leader(state) == state.to_move:
        return 0, _("Last round! You are in the lead"), _("Last round! In the lead")
    if short := least_to_lead(state, turn_points + (0 if can_bank else STEP)) - turn_points:
        return (
            short,
            _("Last round! You need %(points)s more to lead"),
            # Translators: Said of the player whose turn it is, to the others.
            _("Last round! %(points)s more to lead"),
        )
    return 0, _("Last round! You have enough to lead"), _("Last round! Enough to lead")


def _has_opened(state: State, turn_points: int) -> bool:
    rules, turn = state.rules, state.turn
    if rules.opening_in == "turn":
        return turn_points >= rules.opening
    return turn.opened or turn_points - turn.points >= rules.opening
