"""An event's ranking and prizes. They are worked out from its games, so they follow corrections."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import groupby

from games.events.selectors import Sitting, all_rounds, entrants_of
from games.history.selectors.turns import played_turns, tallies
from games.models import Event, Round, Seat


@dataclass
class Standing:
    seat: Seat
    scores: dict[int, int] = field(default_factory=dict)  # by the number of a round
    seated: set[int] = field(default_factory=set)  # the rounds in which they had a table
    wins: int = 0
    in_final: tuple[bool, bool, int] | None = None  # how they came out of it; less is better
    rank: int = 0

    @property
    def points(self) -> int:
        return sum(self.scores.values())


@dataclass(frozen=True)
class Ranking:
    rounds: dict[Round, list[Sitting]]
    standings: list[Standing]
    is_over: bool

    @property
    def winners(self) -> list[Standing]:
        return [one for one in self.standings if one.rank == 1 and one.scores]

    @property
    def counted(self) -> list[Sitting]:
        sittings = (one for own in self.rounds.values() for one in own)
        return [one for one in sittings if one.game.finished and one.game.counts]


@dataclass(frozen=True)
class Prize:
    seats: list[Seat]
    figure: int


def rank(event: Event) -> Ranking:
    """Rank everyone who has played or will. A game adds to it once it is over."""
    rounds, seats = all_rounds(event), event.hall.seats.in_bulk()
    standings = {seat.pk: Standing(seat) for seat in entrants_of(event.hall)}
    final_is_over = False
    for round_, sitting in ((one, sitting) for one in rounds for sitting in rounds[one]):
        game = sitting.game
        final_is_over |= round_.is_final and bool(game.finished)
        for player in sitting.players:
            if not (seat := seats.get(player.seat.entrant_id or 0)):
                continue
            own, stands = (
                standings.setdefault(seat.pk, Standing(seat)),
                game.state.players[player.index],
            )
            own.seated.add(round_.number)
            if game.finished and game.counts:
                own.scores[round_.number], own.wins = stands.score, own.wins + player.won
                if round_.is_final:
                    own.in_final = not player.won, stands.out, -stands.score

    def merit(one: Standing) -> tuple[object, ...]:
        figures = (-one.wins, -one.points) if event.by_wins else (-one.points, -one.wins)
        return (0, *one.in_final) if one.in_final else (1, *figures)

    ordered, ahead = sorted(standings.values(), key=lambda one: (merit(one), one.seat.name_key)), 0
    for _merit, equals in groupby(ordered, merit):
        for one in (sharing := list(equals)):
            one.rank = ahead + 1
        ahead += len(sharing)
    return Ranking(rounds, ordered, event.ended or final_is_over)


def prizes(ranking: Ranking) -> dict[str, Prize]:
    """Return the prizes that anyone has earned, by name."""
    turns = played_turns().filter(game__in=[one.game for one in ranking.counted])
    by_entrant, seats = (
        tallies(turns, "player__seat__entrant"),
        {one.seat.pk: one.seat for one in ranking.standings},
    )
    figures = {
        "turn": Counter({entrant: tally.best for entrant, tally in by_entrant.items()}),
        "score": Counter(
            {one.seat.pk: max(one.scores.values(), default=0) for one in ranking.standings}
        ),
        "farkles": Counter({entrant: tally.farkles for entrant, tally in by_entrant.items()}),
    }
    return {
        name: Prize([seat for entrant, seat in seats.items() if own[entrant] == most], most)
        for name, own in figures.items()
        if (most := max(own.values(), default=0)) > 0
    }
