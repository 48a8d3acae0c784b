"""How a game ended, in words: at the table as it happens, and afterwards in its history."""

from collections.abc import Collection, Iterator, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.language.text import sentence
from games.models import Game, Side
from games.rules.ruleset import is_exact
from games.rules.state import EndedTurn, State
from games.table.presenters.naming import equal_dice
from games.table.presenters.race import nobody_has_scored, standings, victor
from games.table.presenters.words import turn_in_words, with_full_stop
from games.table.selectors import lead_taken_in


def final_headline(state: State, players: Sequence[Side]) -> str:
    """Call out the winner, at the table."""
    if (winner := victor(state)) is not None:
        return sentence(_("%(name)s wins!"), players[winner])
    if len(players) > 1:
        return _("The game ended with no winner")
    if state.winner is None:
        return _("Game over")
    # Translators: The headline of a game that one person has played to its end, alone.
    return _("Finished!")


def how_it_ended(state: State, players: Sequence[Side]) -> str:
    """Say what has just ended the game, to those who saw the rest of it."""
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


def _runner_up(state: State) -> tuple[int, int]:
    """Return who came second, and by how many points."""
    first, second, *_rest = standings(state)
    return second, state.players[first].score - state.players[second].score


def _tie(state: State, players: Sequence[Side], got_there_first: str) -> str:
    """Say what settled a tie. Nobody "gets to" no points, or to a head start."""
    winner, second, *_rest = standings(state)
    first, text = state.players[winner], got_there_first
    if nobody_has_scored(state):
        text = _("Nobody has scored, so the game goes to %(name)s, by the order of play.")
    elif not first.score or first.reached == state.players[second].reached:
        text = _("A tie at %(score)s, which goes to %(name)s.")
    return sentence(text, players[winner], score=first.score)


def _last_round(state: State, players: Sequence[Side], last: EndedTurn, winner: int) -> str:
    second, margin = _runner_up(state)
    if not margin:
        return _tie(state, players, _("A tie, and %(name)s got there first."))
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
    """Say when the winner took the lead. It goes by the scores, so it waits for no review."""
    winner = game.state.winner
    if winner is None or len(game.sides) == 1 or not (taken := lead_taken_in(game)):
        return ""
    if taken.unopposed:
        return sentence(_("%(name)s scored first, and was never caught."), game.sides[winner])
    text = _("%(name)s took the lead for good in turn %(number)s, by banking %(points)s.")
    return sentence(text, game.sides[winner], number=taken.turn, points=taken.points)


def result_headline(game: Game) -> str:
    """Say who won, for a game's history. The game may still be in play."""
    state = game.state
    if state.to_move is not None:
        return sentence(_("In play: %(name)s’s turn"), game.mover)
    if state.winner is None:
        return _("Ended with no winner")
    winner = game.sides[state.winner]
    if len(state.players) > 1:
        return sentence(_("%(name)s won"), winner)
    if state.last_round in ("close", "count"):
        text = ngettext(
            "%(name)s scored %(points)s in %(count)s turn",
            "%(name)s scored %(points)s in %(count)s turns",
            state.turns,
        )
    else:
        text = ngettext(
            "%(name)s finished in %(count)s turn",
            "%(name)s finished in %(count)s turns",
            state.turns,
        )
    return sentence(text, winner, points=state.players[0].score, count=state.turns)


def beyond_the_scores(game: Game, busted: Collection[int]) -> Iterator[str]:
    """Say what the final scores do not explain, to someone who was not there."""
    state = game.state
    for starter, points in game.head_starts:
        yield sentence(_("%(name)s had a head start of %(points)s."), starter, points=points)
    for index, player in enumerate(state.players):
        later = {one.seat_id for one in game.sides[index + 1 :]}
        if player.out and index in busted and state.rules.finish == "exact":
            yield sentence(_("%(name)s went past the target and was out."), game.sides[index])
        elif player.out and game.sides[index].seat_id in later:
            yield sentence(_("%(name)s left, and was dealt in again from 0."), game.sides[index])
        elif player.out:
            yield sentence(_("%(name)s left the game."), game.sides[index])
    if state.winner is None:
        return
    winner = game.sides[state.winner]
    if state.last and state.last.outcome == "six":
        yield with_full_stop(turn_in_words(winner, state.last, state.rules.dice))
        return
    if state.last_round == "close":
        yield sentence(_("The last round was called, to finish early."))
    elif state.last_round == "count" and len(state.remaining) > 1:
        text = ngettext(
            "They played %(count)s round.", "They played %(count)s rounds.", state.rules.rounds
        )
        yield sentence(text, count=state.rules.rounds)
    if len(state.remaining) > 1 and not _runner_up(state)[1]:
        yield _tie(state, game.sides, _("%(name)s reached that score first."))
