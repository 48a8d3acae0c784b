"""The lines that guide someone's first turns. Only a newcomer's page shows them."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.language.numbers import number
from games.rules.choices import Choice
from games.rules.reasons import IllegalMove
from games.rules.ruleset import is_exact, punishes_farkles
from games.rules.state import State
from games.strategy.preview import chance_of_opening
from games.table.presenters.gamble import odds_of
from games.table.presenters.naming import keep_in_words
from games.table.recent import Recent
from games.web.refusals import reason

FIRST_TURNS = 3  # of each player, and then until they are on the board


def tip(state: State, picked: Choice | None, options: list[Choice], recent: Recent) -> str:
    """Say what the mover should know, with these dice picked."""
    if picked and picked.cannot_roll:
        return reason(picked.cannot_roll)
    if picked and picked.hot_dice:
        if picked.cannot_bank:
            return _("Hot dice: every die has scored! Roll them all again, and go on adding up.")
        return _(
            "Hot dice: every die has scored! You may roll them all again, and go on adding up."
        )
    if state.turn.farkle:
        return _("A farkle: no die scored. Call it to roll these dice again from 0, or pass.")
    if state.last_round or (state.mover.on_board and _has_had_first_turns(state)):
        return ""
    if not state.turn.dice:
        return _before_rolling(state, recent)
    if not picked:
        return _(
            "The bright dice score: a 1 is 100, a 5 is 50, three alike more. Tap some to keep."
        )
    if picked.cannot_bank:
        return _instead_of_banking(state, picked.cannot_bank, options)
    return _("Bank to make these points yours. Or roll for more, and lose them if no die scores.")


def afterword(state: State) -> str:
    """Say what the player whose turn has just ended should know."""
    if not (last := state.last) or state.last_round:
        return ""
    player = state.players[last.player]
    if last.outcome == "bank" and last.points == last.score:
        return _on_the_board(state)
    early = not player.on_board or not _has_had_first_turns(state)
    if last.outcome == "farkle" and early:
        return _("You had a farkle: no die scored, so no points that turn. It happens to everyone.")
    return ""


def _instead_of_banking(state: State, refusal: IllegalMove, options: list[Choice]) -> str:
    if better := next((one for one in options if not one.cannot_bank), None):
        # Translators: "keep" names the dice: "three 1s".
        text = _("To bank now, keep these: %(keep)s.")
        return text % {"keep": keep_in_words(better.keep, state.rules)}
    roll_on = _("You cannot bank yet, so roll on.")
    return f"{reason(refusal)} {roll_on}"


def _has_had_first_turns(state: State) -> bool:
    return state.turns >= FIRST_TURNS * len(state.players)


def _before_rolling(state: State, recent: Recent) -> str:
    rules = state.rules
    mine = [turn.outcome for turn in recent if turn.player == state.to_move]
    if state.mover.on_board:
        if mine[-1:] == ["farkle"]:
            return _("Your last turn was a farkle: no die scored. Bank before the next one!")
        return _on_the_board(state) if mine else _("Roll the dice. 1s, 5s and three alike score.")
    odds = odds_of(chance_of_opening(rules))
    if mine[-1:] == ["farkle"]:
        text = ngettext(
            "Your last turn was a farkle. That is normal: "
            "about %(few)s in %(many)s turns gets you on the board.",
            "Your last turn was a farkle. That is normal: "
            "about %(few)s in %(many)s turns get you on the board.",
            odds.few,
        )
    elif rules.opening_in == "roll":
        text = ngettext(
            "First get on the board, with one roll worth %(points)s. "
            "About %(few)s in %(many)s turns does it.",
            "First get on the board, with one roll worth %(points)s. "
            "About %(few)s in %(many)s turns do it.",
            odds.few,
        )
    else:
        text = ngettext(
            "First get on the board, with %(points)s in one turn. "
            "About %(few)s in %(many)s turns does it.",
            "First get on the board, with %(points)s in one turn. "
            "About %(few)s in %(many)s turns do it.",
            odds.few,
        )
    return odds.fill(text, points=rules.opening)


def _on_the_board(state: State) -> str:
    rules = state.rules
    if rules.finish == "rounds":
        text = _("The most after round %(rounds)d wins.")
    elif is_exact(rules):
        text = _("Land exactly on %(target)s to win.")
    else:
        text = _("Now race to %(target)s!")
    aim = text % {"rounds": rules.rounds, "target": number(rules.target)}
    may_be_lost = punishes_farkles(rules) or rules.bump != "no"
    return aim if may_be_lost else " ".join([_("Banked points are yours."), aim])
