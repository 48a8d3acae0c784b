"""Games in a list, and the result that heads a game's own pages."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.text import sentence
from games.models import Game, Player
from games.rooms.presenters.house_rules import rules_name
from games.rules.state import State
from games.table.presenters.table import View

NAMES_IN_A_LABEL = 3


def present_result(game: Game, state: State) -> View:
    """Who won, and everyone's score from the best down."""
    places = sorted(
        enumerate(state.players),
        key=lambda one: (one[0] != state.winner, one[1].out, -one[1].score, one[1].reached),
    )
    return {
        "headline": _headline(game, state),
        "places": [
            {
                "seat": game.lineup[index].seat,
                "index": index,
                "score": standing.score,
                "won": index == state.winner,
                "out": standing.out,
            }
            for index, standing in places
        ],
        "rules": rules_name(game.ruleset),
        "with_bots": any(player.seat.bot for player in game.lineup),
    }


def present_row(player: Player) -> View:
    """One game, as it stands in its player's history."""
    game = player.game
    return present_result(game, game.state) | {"game": game, "player": player}


def room_label(lineup: list[Player]) -> str:
    """A room has no name but those of the people in it."""
    names = ", ".join(f"\u2068{player}\u2069" for player in lineup[:NAMES_IN_A_LABEL])
    more = len(lineup) - NAMES_IN_A_LABEL
    if more > 0:
        return _("%(names)s and %(count)d more") % {"names": names, "count": more}
    return names


def _headline(game: Game, state: State) -> str:
    if state.to_move is not None:
        return sentence(_("In play: %(name)s’s turn"), game.lineup[state.to_move])
    if state.winner is None:
        return _("Ended with no winner")
    winner = game.lineup[state.winner]
    if len(state.players) == 1:
        text = ngettext(
            "%(name)s finished in %(count)s turn",
            "%(name)s finished in %(count)s turns",
            state.turns,
        )
        return sentence(text, winner, count=state.turns)
    return sentence(_("%(name)s won"), winner)
