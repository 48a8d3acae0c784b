"""How a game ended, and where it turned, each in a sentence."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.language.text import sentence
from games.models import Game, Player
from games.rules.ruleset import is_exact
from games.rules.state import EndedTurn, State
from games.table.presenters.naming import equal_dice
from games.table.presenters.race import standings, victor
from games.table.selectors import lead_taken_in


def final_headline(state: State, players: list[Player]) -> str:
    if (winner := victor(state)) is not None:
        return sentence(_("%(name)s wins!"), players[winner])
    if len(players) > 1:
        return _("The game ended with no winner")
    if state.winner is None:
        return _("Game over")
    # Translators: The headline of a game that one person has played to its end, alone.
    return _("Finished!")


def how_it_ended(state: State, players: list[Player]) -> str:
    last = state.last
    if last and last.outcome == "bust" and state.players[last.player].out:
        return sentence(_("%(name)s went past the target."), players[last.player])
    if state.winner is None:
        return ""
    winner, score = players[state.winner], state.players[state.winner].score
    if last and last.outcome == "six":
        dice = equal_dice(last.turn.dice[0], len(last.turn.dice))
        return sentence(_("%(name)s ended the game with one roll: %(dice)s."), winner, dice=dice)
    if len(players) == 1:
        # Translators: The points that someone scored alone, and how long it took.
        text = ngettext(
            "%(score)s in %(turns)s turn.", "%(score)s in %(turns)s turns.", state.turns
        )
        return sentence(text, score=score, turns=state.turns)
    if not last or len(state.remaining) == 1:
        return sentence(_("Only %(name)s was left in the game."), winner)
    if is_exact(state.rules) and score == state.rules.target:
        return sentence(_("%(name)s landed exactly on %(score)s."), winner, score=score)
    if state.rules.finish == "first_to_target" and score >= state.rules.target:
        return sentence(_("%(name)s reached %(target)s first."), winner, target=state.rules.target)
    return _last_round(state, players, last, state.winner)


def _last_round(state: State, players: list[Player], last: EndedTurn, winner: int) -> str:
    second, score = standings(state)[1], state.players[winner].score
    margin = score - state.players[second].score
    if not margin:
        return sentence(_("A tie, and %(name)s got there first."), players[winner])
    if last.player == winner and last.points >= margin:
        text = _("%(name)s went ahead with the very last turn, by %(margin)s.")
    elif last.player == second and last.outcome == "farkle":
        short = margin - last.turn.points
        if short > 0:
            # Translators: %(short)s is how many points were missing to catch the winner.
            return sentence(_("%(name)s farkled, %(short)s short."), players[second], short=short)
        return sentence(_("%(name)s had caught up, and then farkled."), players[second])
    elif last.player == second and last.outcome == "bank":
        return sentence(_("%(name)s banked, %(short)s short."), players[second], short=margin)
    else:
        text = _("%(name)s finished %(margin)s ahead.")
    return sentence(text, players[winner], margin=margin)


def where_it_turned(game: Game) -> str:
    """By the scores alone, so that it waits for no review."""
    winner = game.state.winner
    if winner is None or len(game.lineup) == 1 or not (taken := lead_taken_in(game)):
        return ""
    if taken.unopposed:
        return sentence(_("%(name)s scored first, and was never caught."), game.lineup[winner])
    text = _("%(name)s took the lead for good in turn %(number)s, by banking %(points)s.")
    return sentence(text, game.lineup[winner], number=taken.turn, points=taken.points)
