"""What one's own page says of leaving, and of a guest that the same browser once was."""

from dataclasses import dataclass

from django.db.models import Q

from games.models import Game, Person, Room, Seat
from games.names import name_key
from games.rooms.selectors import rooms_of

GAMES_NAMED = 20


@dataclass(frozen=True)
class MergeOffer:
    guest: Person
    games: list[Game]  # the latest few
    game_count: int
    rooms: list[Room]


@dataclass(frozen=True)
class Leaving:
    elsewhere: bool  # another device is this person too
    sharers: list[str]  # the other names that they have seated, which Delete takes with it


def present_leaving(person: Person, *, elsewhere: bool) -> Leaving:
    shown = person.seats.filter(Q(status=Seat.Status.TAKEN) | Q(players__isnull=False))
    others = shown.exclude(name_key__in=["", name_key(person.name)]).order_by("name_key", "name")
    names = dict(others.values_list("name_key", "name").distinct())
    return Leaving(elsewhere, list(names.values()))


def present_merge_offer(guest: Person) -> MergeOffer:
    players = guest.players.filter(own=True).select_related("game").order_by("-game")
    games = [player.game for player in players[:GAMES_NAMED]]
    return MergeOffer(guest, games, players.count(), rooms_of(guest))
