"""A room's standings, rivalries and records. They follow seats, whoever's device a seat is on."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby, permutations

from games.book.selectors.games import Part, PastGame
from games.history.selectors.turns import Tally
from games.models import Game, Room, Seat


@dataclass
class Standing:
    seat: Seat
    played: list[PastGame] = field(default_factory=list)  # to a result, in order
    tally: Tally = Tally()

    @property
    def parts(self) -> list[Part]:
        return [past.parts[self.seat.pk] for past in self.played]

    @property
    def games(self) -> int:
        return len(self.played)

    @property
    def wins(self) -> int:
        return sum(part.won for part in self.parts)

    @property
    def points(self) -> int:
        return sum(part.score for part in self.parts)


@dataclass(frozen=True)
class Feat:
    """A record of the room. Whoever set it first keeps it until it is beaten."""

    seat: Seat
    figure: int
    game: Game


@dataclass(frozen=True)
class Rivalry:
    seat: Seat
    rival: Seat
    games: int
    wins: int
    rivals_wins: int  # In the rest a third player won, or nobody.


def standings_in(room: Room, games: list[PastGame]) -> list[Standing]:
    """Rank the seats by wins, then by the fewest games, then by points."""
    standings = {seat.pk: Standing(seat) for seat in room.seats.order_by("pk")}
    for past in games:
        for seat, part in past.parts.items():
            standings[seat].tally += part.tally
            if past.has_result:
                standings[seat].played.append(past)
    active = (one for one in standings.values() if one.games or one.tally.count)
    return sorted(active, key=lambda one: (-one.wins, not one.games, one.games, -one.points))


def champions(standings: list[Standing]) -> list[Standing]:
    """Return those with the most wins."""
    return [one for one in standings if one.wins and one.wins == standings[0].wins]


def rivalries(standings: list[Standing], games: list[PastGame]) -> list[Rivalry]:
    """Return each pair that has met, once from either side, the commonest first."""
    seats = {one.seat.pk: one.seat for one in standings}
    met, won = Counter[tuple[int, int]](), Counter[tuple[int, int]]()
    for past in games:
        for pair in permutations(past.parts if past.has_result else (), 2):
            own, rivals = (past.parts[seat] for seat in pair)
            if own.side != rivals.side:
                met[pair] += 1
                won[pair] += own.won
    return [
        Rivalry(seats[one], seats[other], count, won[one, other], won[other, one])
        for (one, other), count in met.most_common()
    ]


def records(standings: list[Standing], games: list[PastGame]) -> dict[str, Feat]:
    """Return the records of these seats, by name. One that nobody has set is left out."""
    seats = {one.seat.pk: one.seat for one in standings}

    def feats(figure: Callable[[PastGame, Part], int | None]) -> Iterator[Feat]:
        for past in games:
            for seat, part in past.parts.items():
                if seat in seats and (value := figure(past, part)) is not None:
                    yield Feat(seats[seat], value, past.game)

    found = {
        "score": _most(feats(_score)),
        "turn": _most(feats(lambda _past, part: part.tally.best)),
        "farkle": _most(feats(lambda _past, part: part.worst_farkle)),
        "win": min(feats(_turns_to_win), key=_figure, default=None),
        "streak": _most(feat for one in standings for feat in _streaks(one)),
        "comeback": _most(feats(lambda _past, part: 0 if part.in_team else part.most_behind)),
        "closest": min(feats(_margin), key=_figure, default=None),
    }
    return {name: feat for name, feat in found.items() if feat}


def _figure(feat: Feat) -> int:
    return feat.figure


def _most(feats: Iterable[Feat]) -> Feat | None:
    in_order = sorted(feats, key=lambda feat: feat.game.finished or feat.game.started)
    return max(filter(_figure, in_order), key=_figure, default=None)


def _score(past: PastGame, part: Part) -> int | None:
    """A head start or a teammate would flatter this, and the next."""
    return None if past.game.starts or part.in_team else max(part.score, part.peak)


def _turns_to_win(past: PastGame, part: Part) -> int | None:
    if not part.won or past.game.starts or part.in_team or not part.turns:
        return None
    rules = past.game.ruleset
    return part.turns if part.peak >= rules.target and rules.finish != "rounds" else None


def _margin(past: PastGame, part: Part) -> int | None:
    """Return by how much a winner beat the next, if points decided it."""
    others = [one.score for one in past.parts.values() if one is not part and not one.out]
    if not part.won or part.in_team or not others or part.score < max(others):
        return None
    return part.score - max(others)


def _streaks(standing: Standing) -> Iterator[Feat]:
    decided = (past for past in standing.played if past.has_winner)
    for won, run in groupby(decided, lambda past: past.won_by(standing.seat.pk)):
        if won and len(wins := list(run)) > 1:
            yield Feat(standing.seat, len(wins), wins[-1].game)
