"""A room's standings and records. They follow seats, whoever's device a seat is on."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, Exists, F, OuterRef, QuerySet
from django.db.models.expressions import CombinedExpression
from django.db.models.functions import Least

from games.history.selectors.rules import number_in, text_in
from games.history.selectors.statistics import Results
from games.history.selectors.turns import Tally, played_turns, tallies
from games.models import Game, Player, Room, Seat, Turn


@dataclass(frozen=True)
class Standing:
    seat: Seat
    results: Results
    tally: Tally


@dataclass(frozen=True)
class Feat:
    """A record of the room. Whoever set it first keeps it until it is beaten."""

    seat: Seat
    figure: int
    game: Game | None = None


def standings_and_records(
    room: Room, since: datetime | None
) -> tuple[list[Standing], dict[str, Feat | None]]:
    standings = standings_in(room, since)
    return standings, records_in(room, standings, since)


def standings_in(room: Room, since: datetime | None = None) -> list[Standing]:
    """Rank the seats, most wins first. A solo game that is finished counts as a win."""
    finishers = _finishers(room, since)
    decided = finishers.filter(won=True).values("game")
    players = Player.objects.filter(game__in=decided).order_by("game", "index")
    # A seat that left a game and was dealt in again is judged by how it ended.
    outcomes = {(game, seat): won for game, seat, won in players.values_list("game", "seat", "won")}
    results: dict[int, Results] = defaultdict(Results)
    for (_game, seat), won in outcomes.items():
        results[seat].won.append(won)
    tally = tallies(_turns_of(finishers), "player__seat")
    standings = [
        Standing(seat, results[seat.pk], tally.get(seat.pk, Tally()))
        for seat in room.seats.order_by("pk")
        if seat.pk in results or seat.pk in tally
    ]
    return sorted(standings, key=lambda one: (-one.results.wins, len(one.results.won)))


def records_in(
    room: Room, standings: list[Standing], since: datetime | None = None
) -> dict[str, Feat | None]:
    finishers = _finishers(room, since)
    turns = _turns_of(finishers)
    level = finishers.filter(game__starts__isnull=True)  # A head start would flatter these.
    streaks = [Feat(one.seat, one.results.longest_streak) for one in standings]
    return {
        "score": _highest(Turn.objects.filter(player__in=level), F("score")),
        "turn": _highest(turns, F("points")),
        "farkle": _highest(
            turns.filter(outcome__in=("farkle", "bank")), F("lost") - Least("points", 0)
        ),
        "win": _quickest_win(level),
        "streak": max(
            (feat for feat in streaks if feat.figure > 1), key=lambda f: f.figure, default=None
        ),
    }


def _finishers(room: Room, since: datetime | None) -> QuerySet[Player]:
    """Return the players of the room's games that ended since that moment."""
    players = Player.objects.filter(game__room=room, game__finished__isnull=False)
    return players.filter(game__finished__gte=since) if since else players


def _turns_of(finishers: QuerySet[Player]) -> QuerySet[Turn]:
    return played_turns().filter(player__in=finishers)


def _highest(turns: QuerySet[Turn], figure: F | CombinedExpression) -> Feat | None:
    ranked = turns.annotate(figure=figure).filter(figure__gt=0).order_by("-figure", "pk")
    turn = ranked.select_related("player__seat", "game").first()
    return Feat(turn.player.seat, turn.figure, turn.game) if turn else None


def _quickest_win(finishers: QuerySet[Player]) -> Feat | None:
    """Find the fewest turns in which a game was won by reaching the target."""
    target = number_in("game__rules", "target")
    reached = Turn.objects.filter(player=OuterRef("pk"), score__gte=target)
    races = finishers.alias(finish=text_in("game__rules", "finish")).exclude(finish="rounds")
    winners = races.filter(Exists(reached), won=True).annotate(figure=Count("turns"))
    winner = winners.select_related("seat", "game").order_by("figure", "game").first()
    return Feat(winner.seat, winner.figure, winner.game) if winner else None
