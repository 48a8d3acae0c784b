"""A person's results over their finished games, in a fixed number of queries."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import groupby

from django.db.models import Exists, OuterRef, QuerySet, Subquery

from games.history.selectors.history import others_in_game, own_players
from games.history.selectors.reviews import current_reviews
from games.history.selectors.turns import Tally, played_turns, tally
from games.models import Game, HistoryEntry, Holder, Player, Seat, Turn
from games.models.play import counted

ACCURACY_GAMES = 30
RIVALS_SHOWN = 20


@dataclass(frozen=True)
class Results:
    """Wins and losses, in the order that they came."""

    won: list[bool] = field(default_factory=list)

    @property
    def wins(self) -> int:
        return sum(self.won)

    @property
    def win_rate(self) -> float:
        return self.wins / len(self.won) if self.won else 0.0

    @property
    def longest_streak(self) -> int:
        return max((len(list(run)) for won, run in groupby(self.won) if won), default=0)

    @property
    def current_streak(self) -> int:
        """Wins in a row or, below zero, losses."""
        for won, run in groupby(reversed(self.won)):
            return len(list(run)) * (1 if won else -1)
        return 0


@dataclass(frozen=True)
class HeadToHead:
    seat: Seat  # their latest
    games: int
    mine: int
    theirs: int  # in the rest, a third player won


@dataclass(frozen=True)
class Statistics:
    games: int
    results: Results  # of the games that had a winner and more than one player
    tally: Tally
    best_turn: Turn | None
    rivals: list[HeadToHead]
    accuracies: list[tuple[Game, float]]  # of the latest games, oldest first
    unreviewed: list[Game]  # among those, latest first


def statistics_of(who: int, *, bots: bool | None = None, hints: bool | None = None) -> Statistics:
    mine = own_players(who).filter(counted("game__"), played=True, struck=False)
    if bots is not None:
        with_bots = Exists(Player.objects.filter(game=OuterRef("game")).exclude(seat__bot=""))
        mine = mine.filter(with_bots if bots else ~with_bots)
    if hints is not None:
        mine = mine.filter(game__hints=hints)
    games = mine.annotate(
        contested=Exists(others_in_game()), beaten=Exists(others_in_game().filter(won=True))
    )
    rows = games.order_by("game__finished", "game").values_list(
        "game", "won", "contested", "beaten"
    )
    decided = {game: won for game, won, contested, beaten in rows if beaten or (won and contested)}
    parts = mine.values("pk").union(_earlier_parts(mine).values("pk"))
    turns = played_turns().filter(player__in=parts)
    return Statistics(
        len(rows),
        Results(list(decided.values())),
        tally(turns),
        turns.filter(points__gt=0).select_related("game").order_by("-points", "pk").first(),
        _head_to_head(mine, decided),
        *_accuracies(mine),
    )


def _earlier_parts(mine: QuerySet[Player]) -> QuerySet[Player]:
    """What someone played of a game before they left it, and were dealt in again."""
    again = mine.filter(game=OuterRef("game"), seat=OuterRef("seat"))
    return Player.objects.filter(Exists(again), game__in=mine.values("game"), gone=True)


def _head_to_head(mine: QuerySet[Player], decided: dict[int, bool]) -> list[HeadToHead]:
    theirs = HistoryEntry.objects.filter(player=OuterRef("pk"), played=True).order_by("-pk")
    typists = Holder.objects.filter(seat=OuterRef("seat__typist")).order_by("-pk")
    players = Player.objects.filter(game__in=mine.values("game"), struck=False).annotate(
        person=Subquery(theirs.values("person")[:1]), typist=Subquery(typists.values("person")[:1])
    )
    my_seats = set(mine.values_list("game", "seat"))
    teammates = mine.filter(game=OuterRef("game"), index=OuterRef("index"))
    players = players.exclude(Exists(teammates))
    met: dict[object, dict[int, bool]] = defaultdict(dict)
    latest: dict[object, int] = {}
    columns = "game", "seat", "won", "seat__bot", "person", "typist", "seat__name_key"
    # Of a seat that left a game and was dealt in again, only the later part counts.
    parts = {row[:2]: row for row in players.order_by("game", "index").values_list(*columns)}
    for game, seat, won, bot, person, typist, name in parts.values():
        if game in decided and (game, seat) not in my_seats:
            # What stays the same from room to room.
            rival = (person, "") if person else (typist, name) if typist else bot or seat
            met[rival][game] = won or met[rival].get(game, False)
            latest[rival] = seat
    shown = sorted(met, key=lambda rival: -len(met[rival]))[:RIVALS_SHOWN]
    seats = Seat.objects.in_bulk([latest[rival] for rival in shown])
    return [
        HeadToHead(
            seats[latest[rival]],
            games=len(met[rival]),
            mine=sum(decided[game] for game in met[rival]),
            theirs=sum(met[rival].values()),
        )
        for rival in shown
    ]


def _accuracies(mine: QuerySet[Player]) -> tuple[list[tuple[Game, float]], list[Game]]:
    review = current_reviews().filter(game=OuterRef("game"))
    # Real dice leave no choices to judge.
    latest = (
        mine.filter(game__real_dice=False)
        .select_related("game")
        .defer("game__snapshot", "game__recent", "game__roll_off")
        .annotate(accuracies=Subquery(review.values("accuracies")))
        .order_by("-game__started", "-game")[:ACCURACY_GAMES]
    )
    known, unreviewed = [], []
    for player in latest:
        if player.accuracies is None:
            unreviewed.append(player.game)
            continue
        side = player.accuracies[player.index]
        if (accuracy := side[player.place] if isinstance(side, list) else side) is not None:
            known.append((player.game, accuracy))
    return known[::-1], unreviewed
