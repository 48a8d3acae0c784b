"""Games in a list, and the result that heads a game's own pages."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.numbers import number
from games.common.text import sentence
from games.models import Game, Player, Seat
from games.rooms.presenters.house_rules import rules_name
from games.rules.state import State

NAMES_IN_A_LABEL = 3
PLACES_IN_A_PREVIEW = 4


@dataclass(frozen=True)
class Place:
    seat: Seat
    index: int  # in the game's lineup
    score: int
    won: bool
    out: bool


@dataclass(frozen=True)
class Result:
    headline: str
    places: list[Place]
    rules: str
    tags: list[str]  # what else sets the game apart

    @property
    def top_scores(self) -> str:
        """For the preview of a link."""
        top = self.places[:PLACES_IN_A_PREVIEW]
        return ", ".join(f"{place.seat} {number(place.score)}" for place in top)


@dataclass(frozen=True)
class Row:
    """One game, as it stands in its player's history."""

    game: Game
    result: Result
    won: bool
    can_return: bool


def present_result(game: Game, state: State) -> Result:
    """Who won, and everyone's score from the best down."""
    places = sorted(
        enumerate(state.players),
        key=lambda one: (one[0] != state.winner, one[1].out, -one[1].score, one[1].reached),
    )
    return Result(
        headline=_headline(game, state),
        places=[
            Place(game.lineup[index].seat, index, one.score, index == state.winner, one.out)
            for index, one in places
        ],
        rules=rules_name(game.ruleset),
        tags=_tags(game),
    )


def present_row(player: Player) -> Row:
    """For a player from `page_of_games`, which notes whether they are still in the room."""
    game, member = player.game, vars(player)["member"]
    return Row(game, present_result(game, game.state), player.won, member and not game.finished)


def opponents_in(lineups: Iterable[list[Player]], who: int) -> list[str]:
    others = (p.seat for lineup in lineups for p in lineup if p.person_id != who or not p.own)
    return sorted({seat.name for seat in others if seat.name})


def room_label(lineup: list[Player]) -> str:
    """A room has no name but those of the people in it."""
    names = ", ".join(f"\u2068{player}\u2069" for player in lineup[:NAMES_IN_A_LABEL])
    more = len(lineup) - NAMES_IN_A_LABEL
    if more > 0:
        return _("%(names)s and %(count)d more") % {"names": names, "count": more}
    return names


def _tags(game: Game) -> list[str]:
    kinds = [
        (_("Real dice"), game.real_dice),
        (_("Bots"), any(player.seat.bot for player in game.lineup)),
        (_("Hints"), game.hints),
    ]
    return [tag for tag, applies in kinds if applies]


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
