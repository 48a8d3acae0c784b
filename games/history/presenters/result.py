"""A game's result, for its pages and its row in a list."""

from collections.abc import Collection
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.language.numbers import number
from games.language.text import as_plain_text
from games.models import Game, Side
from games.rooms.house_rules.presenters.words import rules_name
from games.table.presenters.ending import beyond_the_scores, result_headline
from games.table.presenters.race import standings

PLACES_IN_A_PREVIEW = 4


@dataclass(frozen=True)
class Place:
    player: Side
    score: int
    won: bool
    out: bool


@dataclass(frozen=True)
class Result:
    headline: str
    ending: list[str]  # what the scores alone do not explain
    places: list[Place]
    rules: str
    tags: list[str]  # what else sets the game apart

    @property
    def summary(self) -> str:
        """The result in one line, for the preview of a link."""
        top = self.places[:PLACES_IN_A_PREVIEW]
        scores = ", ".join(f"{place.player} {number(place.score)}" for place in top)
        return " · ".join([scores, *map(as_plain_text, self.ending)])


def present_result(game: Game, busted: Collection[int]) -> Result:
    """Say who won and how, and give everyone's score from the best down."""
    state = game.state
    places = [(index, state.players[index]) for index in standings(state)]
    return Result(
        headline=result_headline(game),
        ending=list(beyond_the_scores(game, busted)),
        places=[
            Place(game.sides[index], one.score, index == state.winner, one.out)
            for index, one in places
        ],
        rules=rules_name(game.ruleset, game.rules_name) if game.has_moves else "",
        tags=_tags(game),
    )


def _tags(game: Game) -> list[str]:
    kinds = [
        (_("Does not count"), not game.counts),
        (_("Result only"), not game.has_moves),
        (_("Imported"), game.source == Game.Source.IMPORTED),
        (_("Real dice"), game.real_dice and game.has_moves),
        (_("Corrected"), bool(game.revision)),
        (_("Match"), bool(game.match_id)),
        (_("Bots"), any(player.seat.bot for player in game.lineup)),
        (_("Hints"), game.hints),
        (_("Head start"), bool(game.starts)),
    ]
    return [tag for tag, applies in kinds if applies]
