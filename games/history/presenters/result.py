"""Who won a game and how, for its pages, its row in a list and its CSV."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.history.presenters.commentary import ended_in_words
from games.language.numbers import number
from games.language.text import as_plain_text, sentence
from games.models import Game, Player
from games.rooms.house_rules.presenters.words import rules_name
from games.table.presenters.race import standings
from games.table.presenters.words import with_full_stop

PLACES_IN_A_PREVIEW = 4


@dataclass(frozen=True)
class Place:
    player: Player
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
        """For the preview of a link."""
        top = self.places[:PLACES_IN_A_PREVIEW]
        scores = ", ".join(f"{place.player} {number(place.score)}" for place in top)
        return " · ".join([scores, *map(as_plain_text, self.ending)])


def present_result(game: Game, busted: Collection[int]) -> Result:
    """Who won and how, and everyone's score from the best down."""
    state = game.state
    places = [(index, state.players[index]) for index in standings(state)]
    return Result(
        headline=headline(game),
        ending=list(beyond_the_scores(game, busted)),
        places=[
            Place(game.lineup[index], one.score, index == state.winner, one.out)
            for index, one in places
        ],
        rules=rules_name(game.ruleset, game.rules_name),
        tags=_tags(game),
    )


def headline(game: Game) -> str:
    state = game.state
    if state.to_move is not None:
        return sentence(_("In play: %(name)s’s turn"), game.lineup[state.to_move])
    if state.winner is None:
        return _("Ended with no winner")
    winner = game.lineup[state.winner]
    if len(state.players) == 1 and state.last_round in ("close", "count"):
        text = ngettext(
            "%(name)s scored %(points)s in %(count)s turn",
            "%(name)s scored %(points)s in %(count)s turns",
            state.turns,
        )
        return sentence(text, winner, points=state.players[0].score, count=state.turns)
    if len(state.players) == 1:
        text = ngettext(
            "%(name)s finished in %(count)s turn",
            "%(name)s finished in %(count)s turns",
            state.turns,
        )
        return sentence(text, winner, count=state.turns)
    return sentence(_("%(name)s won"), winner)


def beyond_the_scores(game: Game, busted: Collection[int]) -> Iterator[str]:
    """Of the whole game, for a reader who was not there. The table tells only how it just ended."""
    state = game.state
    for starter, points in game.head_starts:
        yield sentence(_("%(name)s had a head start of %(points)s."), starter, points=points)
    for index, player in enumerate(state.players):
        later = {one.seat_id for one in game.lineup[index + 1 :]}
        if player.out and index in busted and state.rules.finish == "exact":
            yield sentence(_("%(name)s went past the target and was out."), game.lineup[index])
        elif player.out and game.lineup[index].seat_id in later:
            yield sentence(_("%(name)s left, and was dealt in again from 0."), game.lineup[index])
        elif player.out:
            yield sentence(_("%(name)s left the game."), game.lineup[index])
    if state.winner is None:
        return
    winner, score = game.lineup[state.winner], state.players[state.winner].score
    if state.last and state.last.outcome == "six":
        yield with_full_stop(ended_in_words(winner, state.last))
        return
    if state.last_round == "close":
        yield sentence(_("The last round was called, to finish early."))
    elif state.last_round == "count" and len(state.remaining) > 1:
        text = ngettext(
            "They played %(count)s round.", "They played %(count)s rounds.", state.rules.rounds
        )
        yield sentence(text, count=state.rules.rounds)
    if sum(state.players[index].score == score for index in state.remaining) > 1:
        yield sentence(_("%(name)s reached that score first."), winner)


def _tags(game: Game) -> list[str]:
    kinds = [
        (_("Real dice"), game.real_dice),
        (_("Bots"), any(player.seat.bot for player in game.lineup)),
        (_("Hints"), game.hints),
        (_("Head start"), bool(game.starts)),
    ]
    return [tag for tag, applies in kinds if applies]
