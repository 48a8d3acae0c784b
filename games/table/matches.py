"""How a match stands. That is worked out from its games, so it follows every correction."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from games.models import Game, Match, Room, Seat
from games.models.play import counted
from games.models.teams import into_teams, team_name
from games.table.selectors import with_lineups

FEWEST_WINS, MOST_WINS = 2, 7


@dataclass
class Contender:
    """One person, or a team."""

    seats: list[Seat]
    wins: int = 0

    def __str__(self) -> str:
        return team_name(self.seats[0]) if len(self.seats) > 1 else str(self.seats[0])

    @property
    def colour(self) -> int:
        return self.seats[0].colour


@dataclass
class Score:
    to_win: int
    contenders: list[Contender] = field(default_factory=list)
    winner: Contender | None = None
    last_game: Game | None = None  # that added to it

    def contender(self, seats: list[Seat]) -> Contender:
        """Find who these seats are, or add them. A team stays itself when a member is missing."""
        for known in self.contenders:
            if not set(seats).isdisjoint(known.seats):
                return known
        self.contenders.append(Contender(seats))
        return self.contenders[-1]

    def count(self, games: Iterable[Game]) -> "Score":
        for game in games:
            for side in () if self.winner else game.sides:
                contender = self.contender([member.seat for member in side.members])
                if side.up.won and len(game.sides) > 1:
                    contender.wins, self.last_game = contender.wins + 1, game
                    self.winner = contender if contender.wins >= self.to_win else None
        return self


def score_of(match: Match) -> Score:
    return next(iter(scores_of([match])))


def scores_of(matches: Iterable[Match]) -> list[Score]:
    scores = {match.pk: Score(match.wins) for match in matches}
    games = Game.objects.filter(counted(), match__in=scores).only("match", "public_id", "finished")
    for game in games.prefetch_related(with_lineups("players")).order_by("started", "pk"):
        assert game.match_id
        scores[game.match_id].count([game])
    return list(scores.values())


def next_starter(room: Room, teams: list[list[Seat]] | None = None) -> Seat | None:
    """Return who starts the next game of a match that is under way: the start passes on by one."""
    if not (room.match_id and room.game and room.game.match_id == room.match_id):
        return None
    firsts = [team[0] for team in teams or room.next_teams]
    started = room.game.sides[0].members[0].seat
    order = into_teams(room.seating)
    after = next((place + 1 for place, team in enumerate(order) if started in team), 0)
    return next((one for team in order[after:] + order for one in team if one in firsts), None)
