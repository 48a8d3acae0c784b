"""Finding past games: one by its link, and a person's own, a page at a time."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import reduce
from operator import or_
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.history.selectors.rules import rules_are
from games.models import Game, Holder, Player, Turn
from games.models.play import in_sight
from games.names import search_key
from games.rules.ruleset import PRESETS
from games.table.selectors import with_lineups

PAGE = 20
BATCH = 10  # games of a download that the worker writes at a time, with others' pages in between
RECENT = 100  # the games that the filters take their suggestions from
HOUSE_RULES = "house"
NAMED = "name:"  # stands before a family's own name for its rules
IN_ORDER = ("game__started", "listed")  # An import is added long after its games began.

# Players, each with `played` from its history entry, and with `listed`: its game, as indexed there.
ListedPlayers = QuerySet[Any]


@dataclass(frozen=True, kw_only=True)
class Filters:
    opponent: str = ""
    room: int | None = None
    rules: str = ""  # a preset, HOUSE_RULES, or NAMED and a name
    result: str = ""
    since: datetime | None = None
    until: datetime | None = None


@dataclass(frozen=True)
class Page:
    """Pages follow on from a game, not from a count, so the last costs what the first does."""

    players: list[Player]  # the person's own, latest first
    newer: int | None  # the game that the page of newer ones comes after, if there are any
    older: int | None


def find_game(public_id: str) -> Game | None:
    return Game.objects.select_related("room").filter(in_sight(), public_id=public_id).first()


def own_players(who: int) -> ListedPlayers:
    """Return a person's part in each game of their history. Dailies have a calendar instead."""
    return _listed(who).filter(game__day=None)


def players_with_dailies(who: int) -> ListedPlayers:
    """Return the same with the dailies that are finished, since only their dice may be shown."""
    return _listed(who).filter(Q(game__day=None) | Q(game__finished__isnull=False))


def _listed(who: int) -> ListedPlayers:
    players = Player.objects.filter(in_sight("game__"), entries__person=who)
    return players.annotate(played=F("entries__played")).alias(listed=F("entries__game"))


def one_for_each_seat(players: list[Player]) -> list[Player]:
    """Someone who left a game and was dealt in again counts once, by their later part."""
    return list({player.seat_id: player for player in players}.values())


def others_in_game() -> QuerySet[Player]:
    """A subquery: whoever was in a player's game, and not on their side."""
    own_side = Q(seat=OuterRef("seat")) | Q(index=OuterRef("index"))
    return Player.objects.filter(game=OuterRef("game")).exclude(own_side)


def page_of_games(
    who: int, filters: Filters, *, before: int | None = None, after: int | None = None
) -> Page:
    seats = Holder.objects.of_members().filter(seat__room=OuterRef("game__room"), person=who)
    found = (
        own_players(who)
        .filter(*_conditions(who, filters))
        .annotate(member=Exists(seats))
        .select_related("game__room")
        .prefetch_related(with_lineups("game__players"))
    )
    if after:
        players = list(found.filter(_beyond(after, "gt")).order_by(*IN_ORDER)[: PAGE + 1])
        has_newer, has_older = len(players) > PAGE, True
        players = players[:PAGE][::-1]
    else:
        found = found.filter(_beyond(before, "lt")) if before else found
        players = list(found.order_by(*IN_ORDER).reverse()[: PAGE + 1])
        has_newer, has_older = bool(before), len(players) > PAGE
        players = players[:PAGE]
    if not players:
        return Page([], None, None)
    newest, oldest = players[0].game_id, players[-1].game_id
    return Page(list(players), newest if has_newer else None, oldest if has_older else None)


def _beyond(game_id: int, side: str) -> Q:
    """Filter for the games on one side of this one. One that is gone still has its number."""
    by_number = Q(**{f"listed__{side}": game_id})
    if not (started := Game.objects.filter(pk=game_id).values_list("started", flat=True).first()):
        return by_number
    return Q(**{f"game__started__{side}": started}) | Q(by_number, game__started=started)


def rules_names_of(who: int) -> list[str]:
    """Return the names that the rules of someone's games were given."""
    named = own_players(who).exclude(game__rules_name="")
    return sorted(named.values_list("game__rules_name", flat=True).distinct())


def busted_in(games: list[Game]) -> dict[int, set[int]]:
    """By game, the players who went past the target."""
    busts = Turn.objects.filter(game__in=games, outcome="bust")
    busted: dict[int, set[int]] = {game.pk: set() for game in games}
    for game, player in busts.values_list("game", "player__index"):
        busted[game].add(player)
    return busted


def recent_lineups(who: int) -> dict[int, list[Player]]:
    """Who was in a person's last game in each of their recent rooms, by room, latest first."""
    latest: dict[int, int] = {}
    for room, game in (
        own_players(who).order_by(*IN_ORDER).reverse().values_list("game__room", "game")[:RECENT]
    ):
        latest.setdefault(room, game)
    lineups: dict[int, list[Player]] = {room: [] for room in latest}
    players = Player.objects.filter(game__in=latest.values()).select_related("seat", "game__room")
    for player in players.order_by("seat"):
        lineups[player.seat.room_id].append(player)
    return lineups


def games_in_batches(who: int | None) -> Iterator[list[Game]]:
    """Yield all of a person's games that have moves. No cursor stays open in between."""
    after = 0
    while who:
        later = players_with_dailies(who).filter(listed__gt=after)
        later = later.exclude(game__source=Game.Source.RESULT)
        ids = later.order_by("listed").values("game")[:BATCH]
        batch = Game.objects.filter(pk__in=ids).select_related("room")
        batch = batch.prefetch_related(with_lineups("players"))
        if not (games := list(batch.order_by("pk"))):
            return
        yield games
        after = games[-1].pk


def _opponents_like(who: int, typed: str) -> list[str]:
    """Matched here, since no two databases fold accents alike."""
    met = Player.objects.filter(game__in=own_players(who).values("game"))
    names, wanted = met.values_list("name", flat=True).distinct(), search_key(typed)
    return [name for name in names if wanted in search_key(name)]


def _conditions(who: int, filters: Filters) -> Iterator[Q | Exists]:
    if filters.opponent:
        yield Exists(others_in_game().filter(name__in=_opponents_like(who, filters.opponent)))
    if filters.room:
        yield Q(game__room=filters.room)
    if filters.rules.startswith(NAMED):
        yield Q(game__rules_name=filters.rules.removeprefix(NAMED))
    elif filters.rules:
        yield ~Q(game__source=Game.Source.RESULT)
        presets = {name: rules_are("game__rules", rules) for name, rules in PRESETS.items()}
        yield presets.get(filters.rules) or ~reduce(or_, presets.values())
    if filters.result:
        beaten = Q(Exists(others_in_game().filter(won=True)))
        yield {
            "won": Q(won=True, played=True),
            "lost": beaten & Q(played=True),
            "ended": Q(won=False, game__finished__isnull=False) & ~beaten,
            "unfinished": Q(game__finished=None),
        }[filters.result]
    if filters.since:
        yield Q(game__started__gte=filters.since)
    if filters.until:
        yield Q(game__started__lte=filters.until)
