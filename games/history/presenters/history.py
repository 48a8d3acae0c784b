"""Games in a list, and the result that heads a game's own pages."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from datetime import tzinfo

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.common.numbers import number
from games.common.text import as_plain_text, sentence
from games.history.presenters.commentary import ended_in_words
from games.models import Game, Player
from games.rooms.house_rules.presenters.words import rules_name
from games.rules.state import State
from games.table.presenters.race import standings
from games.table.presenters.words import with_full_stop

NAMES_IN_A_LABEL = 3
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


@dataclass(frozen=True)
class Row:
    """One game, as it stands in its player's history."""

    game: Game
    result: Result
    won: bool
    can_return: bool


def present_result(game: Game, state: State, busted: Collection[int]) -> Result:
    """Who won and how, and everyone's score from the best down."""
    places = [(index, state.players[index]) for index in standings(state)]
    return Result(
        *how_it_ended(game, state, busted),
        places=[
            Place(game.lineup[index], one.score, index == state.winner, one.out)
            for index, one in places
        ],
        rules=rules_name(game.ruleset, game.rules_name),
        tags=_tags(game),
    )


def how_it_ended(game: Game, state: State, busted: Collection[int]) -> tuple[str, list[str]]:
    return _headline(game, state), list(_ending(game, state, busted))


def present_row(player: Player, busted: Collection[int]) -> Row:
    """For a player from `page_of_games`, which notes whether they are still in the room."""
    game, member = player.game, vars(player)["member"]
    won = player.won and not player.scored_only
    return Row(game, present_result(game, game.state, busted), won, member and not game.finished)


def opponents_in(lineups: Iterable[list[Player]], who: int) -> list[str]:
    players = [player for lineup in lineups for player in lineup]
    mine = {player.seat_id for player in players if player.person_id == who and player.own}
    return sorted({player.name for player in players if player.name and player.seat_id not in mine})


def room_labels(lineups: dict[int, list[Player]], zone: tzinfo) -> dict[int, str]:
    """A room goes by its name or by who played its last game, and by when that was."""
    labels, seen = {}, Counter[str]()
    pattern = pgettext("date pattern", "j M Y, H:i")
    for room, lineup in lineups.items():
        when = date_format(lineup[0].game.started.astimezone(zone), pattern)
        name = lineup[0].game.room.name
        label = f"\u2068{name}\u2069 · {when}" if name else f"{_names(lineup)} · {when}"
        seen[label] += 1
        labels[room] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return labels


def _names(lineup: list[Player]) -> str:
    lineup = list({player.seat_id: player for player in lineup}.values())
    names = ", ".join(f"\u2068{player}\u2069" for player in lineup[:NAMES_IN_A_LABEL])
    more = len(lineup) - NAMES_IN_A_LABEL
    if more > 0:
        # Translators: More players: "Ada, Bo, Cy and 2 more".
        text = ngettext("%(names)s and %(count)d more", "%(names)s and %(count)d more", more)
        return text % {"names": names, "count": more}
    return names


def _tags(game: Game) -> list[str]:
    kinds = [
        (_("Real dice"), game.real_dice),
        (_("Bots"), any(player.seat.bot for player in game.lineup)),
        (_("Hints"), game.hints),
        (_("Head start"), bool(game.starts)),
    ]
    return [tag for tag, applies in kinds if applies]


def _headline(game: Game, state: State) -> str:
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


def _ending(game: Game, state: State, busted: Collection[int]) -> Iterator[str]:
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
