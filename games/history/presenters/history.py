"""A person's games in a list, and what its filters offer."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import tzinfo

from django.utils.translation import ngettext

from games.history.presenters.result import Result, present_result
from games.history.selectors.history import one_for_each_seat, own_players
from games.language.dates import time_in_words
from games.models import Game, Player

NAMES_IN_A_LABEL = 3


@dataclass(frozen=True)
class Row:
    """One game, as it stands in its player's history."""

    game: Game
    result: Result
    won: bool
    can_return: bool


def present_row(player: Player, busted: Collection[int]) -> Row:
    """Describe the game of a player from `page_of_games`."""
    game, member = player.game, vars(player)["member"]
    won = player.won and vars(player)["played"]
    return Row(game, present_result(game, busted), won, member and not game.finished)


def opponents_in(lineups: Iterable[list[Player]], who: int) -> list[str]:
    players = [player for lineup in lineups for player in lineup]
    own = own_players(who).filter(played=True, pk__in=[player.pk for player in players])
    mine = set(own.values_list("seat", flat=True))
    return sorted({player.name for player in players if player.name and player.seat_id not in mine})


def room_labels(lineups: dict[int, list[Player]], zone: tzinfo) -> dict[int, str]:
    """Label each room by its name or by who played its last game, and by when that was."""
    labels, seen = {}, Counter[str]()
    for room, lineup in lineups.items():
        when = time_in_words(lineup[0].game.started.astimezone(zone), "short")
        name = lineup[0].game.room.name
        label = f"\u2068{name}\u2069 · {when}" if name else f"{_names(lineup)} · {when}"
        seen[label] += 1
        labels[room] = label if seen[label] == 1 else f"{label} ({seen[label]})"
    return labels


def _names(lineup: list[Player]) -> str:
    lineup = one_for_each_seat(lineup)
    names = ", ".join(f"\u2068{player}\u2069" for player in lineup[:NAMES_IN_A_LABEL])
    more = len(lineup) - NAMES_IN_A_LABEL
    if more > 0:
        # Translators: More players: "Ada, Bo, Cy and 2 more".
        text = ngettext("%(names)s and %(count)d more", "%(names)s and %(count)d more", more)
        return text % {"names": names, "count": more}
    return names
