"""What one's own page says of leaving, and of a guest that the same browser once was."""

import textwrap
from dataclasses import dataclass

from games.backups.folders import has_automatic_backups
from games.models import Game, Holder, Person, Room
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
    shared: list[str]  # the names of seats that are another browser's too, and so keep them
    backed_up: bool


def present_leaving(person: Person, *, elsewhere: bool) -> Leaving:
    others = Holder.objects.filter(seat__in=person.holds.values("seat")).exclude(person=person)
    shared = sorted(set(others.values_list("seat__name", flat=True)))
    return Leaving(elsewhere, shared, backed_up=has_automatic_backups())


def in_groups(key: str) -> list[str]:
    return textwrap.wrap(key, 4)


def present_merge_offer(guest: Person) -> MergeOffer:
    entries = guest.history.select_related("game").order_by("-game")
    games = [entry.game for entry in entries[:GAMES_NAMED]]
    return MergeOffer(guest, games, entries.count(), rooms_of(guest))
