"""A room's games that count, each boiled down to what the book needs of it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import Any

from django.db.models import F, QuerySet

from games.book.periods import Period
from games.history.selectors.turns import OWN_OUTCOMES, Tally
from games.models import By, Game, Player, Room, Turn
from games.models.play import counted, in_sight
from games.table.matches import Score, scores_of


@dataclass
class Part:
    """What one seat did in one game. Someone who was dealt in again is judged by how they ended."""

    side: int = 0  # which teammates share
    in_team: bool = False
    score: int = 0
    won: bool = False
    out: bool = False
    turns: int = 0  # all of them, also those that were skipped
    tally: Tally = Tally()  # of the turns that they played themselves
    peak: int = 0  # their highest score on the way
    worst_farkle: int = 0
    most_behind: int = 0


@dataclass
class PastGame:
    game: Game
    parts: dict[int, Part] = field(default_factory=dict)  # by seat

    @property
    def finished(self) -> datetime:
        assert self.game.finished
        return self.game.finished

    @property
    def has_winner(self) -> bool:
        return any(part.won for part in self.parts.values())

    def won_by(self, seat: int) -> bool:
        return seat in self.parts and self.parts[seat].won

    @property
    def has_result(self) -> bool:
        """A game that was broken off has none. A result alone has one, even if it is a tie."""
        return self.has_winner or not self.game.has_moves


def past_games(room: Room, period: Period) -> list[PastGame]:
    """Return the games that ended in a period, in the order that they did."""
    games = within(period, room.games.filter(counted()))
    wanted = "public_id", "source", "rules", "starts", "snapshot", "started", "finished", "room"
    past = {game.pk: PastGame(game) for game in games.only(*wanted).order_by("finished", "pk")}
    players = (
        Player.objects.filter(game__in=games, struck=False)
        .annotate(side=F("index"))
        .order_by("game", "index", "place")
    )
    lineups: dict[int, list[Any]] = {}
    for player in players.values_list("game", "seat", "won", "seat__bot", "pk", "side", named=True):
        lineups.setdefault(player.game, []).append(player)
    columns = "game", "player", "outcome", "points", "lost", "score", "bumps", "by"
    turns = Turn.objects.filter(game__in=games).order_by("game", "number")
    for game_id, one in past.items():
        sizes = Counter(player.side for player in lineups[game_id])
        for player in lineups[game_id]:
            stands, in_team = one.game.snapshot["players"][player.side], sizes[player.side] > 1
            result = stands["score"], player.won, stands["out"]
            one.parts[player.seat] = Part(player.side, in_team, *result)
    for game_id, rows in groupby(turns.values_list(*columns, named=True), attrgetter("game")):
        if game_id in past:  # Another may have ended since.
            _count_turns(past[game_id], lineups[game_id], rows)
    return list(past.values())


def listed_games(room: Room, period: Period) -> QuerySet[Game]:
    """Return all the finished games of a period, counted or not, the latest first."""
    games = room.games.filter(in_sight(), finished__isnull=False)
    return within(period, games).order_by("-finished", "-pk")


def matches_won(room: Room, period: Period) -> list[Score]:
    """Return the matches that were decided in a period, the latest first."""
    played = room.matches.filter(pk__in=within(period, room.games.all()).values("match"))
    won = [
        (score.last_game.finished, score)
        for score in scores_of(played)
        if score.winner and score.last_game and score.last_game.finished
    ]
    return [score for at, score in sorted(won, key=itemgetter(0), reverse=True) if period.holds(at)]


def years_of(room: Room, period: Period) -> list[int]:
    """Return the years in which games ended, in the period's time zone, the latest first."""
    ends = room.games.filter(in_sight(), finished__isnull=False).values_list("finished", flat=True)
    return sorted({end.astimezone(period.zone).year for end in ends if end}, reverse=True)


def within(period: Period, games: QuerySet[Game]) -> QuerySet[Game]:
    games = games.filter(finished__gte=period.start) if period.start else games
    return games.filter(finished__lt=period.end) if period.end else games


def _count_turns(past: PastGame, lineup: list[Any], turns: Iterable[Any]) -> None:
    scores, players = dict(enumerate(past.game.starts or ())), {one.pk: one for one in lineup}
    winners = [(past.parts[one.seat], one.side) for one in lineup if one.won]
    for turn in turns:
        player = players[turn.player]
        part = past.parts[player.seat]
        part.turns, part.peak = part.turns + 1, max(part.peak, turn.score)
        if turn.outcome in OWN_OUTCOMES and turn.by == (By.BOT if player.seat__bot else By.PERSON):
            part.tally += Tally(1, turn.points, turn.outcome == "farkle", max(turn.points, 0))
            if turn.outcome in ("farkle", "bank"):
                part.worst_farkle = max(part.worst_farkle, turn.lost - min(turn.points, 0))
        scores[player.side] = turn.score
        scores |= {bumped: after for bumped, _before, after in turn.bumps or ()}
        lead = max(scores.values())
        for winner, side in winners:
            winner.most_behind = max(winner.most_behind, lead - scores.get(side, 0))
