"""What one's own page says of a guest that the same browser once was."""

from dataclasses import dataclass

from games.models import Game, Person, Room
from games.rooms.selectors import rooms_of

GAMES_NAMED = 20


@dataclass(frozen=True)
class MergeOffer:
    guest: Person
    games: list[Game]  # the latest few
    game_count: int
    rooms: list[Room]


def present_merge_offer(guest: Person) -> MergeOffer:
    players = guest.players.filter(own=True).select_related("game").order_by("-game")
    games = [player.game for player in players[:GAMES_NAMED]]
    return MergeOffer(guest, games, players.count(), rooms_of(guest))
