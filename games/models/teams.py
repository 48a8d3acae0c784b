"""A team: several people who are one player of the rules."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from django.utils.translation import gettext

from games.models.seats import Seat

if TYPE_CHECKING:
    from games.models.play import Player


def team_name(first: object) -> str:
    # Translators: A team is called after its first member. It stands wherever one name would.
    return gettext("Team %(name)s") % {"name": first}


def into_teams(seats: list[Seat]) -> list[list[Seat]]:
    """Group seats as they would play, in the order of each team's first member."""
    teams: dict[object, list[Seat]] = {}
    for seat in seats:
        teams.setdefault(seat.team or seat, []).append(seat)
    return list(teams.values())


@dataclass(frozen=True)
class Team:
    """It answers to what a `Player` is asked as one side of a game."""

    members: tuple["Player", ...]  # in the order that they take its turns

    def __str__(self) -> str:
        return team_name(self.members[0])

    @property
    def index(self) -> int:
        return self.members[0].index

    @property
    def colour(self) -> int:
        return self.members[0].colour

    @property
    def up(self) -> "Player":
        """The member who has its turn, or will have its next."""
        return next((one for one in self.members if not one.benched), self.members[0])

    @property
    def seat(self) -> Seat:
        return self.up.seat

    @property
    def seat_id(self) -> int:
        return self.up.seat_id

    @property
    def gone(self) -> bool:
        return all(one.gone for one in self.members)

    def member(self, place: int) -> "Player":
        return self.members[place % len(self.members)]
