"""Who plays with whom, and for how many wins. Both are set between games."""

import secrets
from itertools import zip_longest

from django.utils.translation import gettext as _

from games.access import roles, seat_rights
from games.access.roles import Who
from games.models import Room, Seat
from games.table.matches import score_of
from games.table.services.changes import changing
from games.web.refusals import Malformed, Refused


def set_teams(*, room_id: int, who: Who, teams: list[list[int]]) -> None:
    """Seat these teams, each in the order of its turns. Anyone else plays for themselves."""
    with changing(room_id) as room:
        _require_host_between_games(room, who)
        named = [seat_id for team in teams for seat_id in team]
        if len(set(named)) < len(named):
            raise Malformed(_("Someone is in those teams twice."))
        _seat(room, [[seat_rights.require_seat(room, one) for one in team] for team in teams])


def draw_teams(*, room_id: int, who: Who, count: int) -> None:
    """Share those who play out among so many teams, at random."""
    with changing(room_id) as room:
        _require_host_between_games(room, who)
        seats = room.next_lineup
        if count >= len(seats):
            raise Refused(_("There are too few players for so many teams."))
        secrets.SystemRandom().shuffle(seats)
        _seat(room, [seats[first::count] for first in range(count)])


def set_match(*, room_id: int, who: Who, wins: int) -> None:
    """Play to so many wins, or 0 for no match. One that is under way keeps its score if it can."""
    with changing(room_id) as room:
        _require_host_between_games(room, who)
        score = room.match and score_of(room.match)
        most = max((one.wins for one in score.contenders), default=0) if score else 0
        if room.match and score and not score.winner and most < wins:
            room.match.wins = wins
            room.match.save(update_fields=["wins"])
        else:
            _begin_match(room, wins)


def _seat(room: Room, teams: list[list[Seat]]) -> None:
    before = _sides(room)
    numbers = {seat: number for number, team in enumerate(teams, 1) for seat in team if team[1:]}
    # Round the table they sit as they play: the first of each team, then the second of each.
    order = [seat for row in zip_longest(*teams) for seat in row if seat]
    for place, seat in enumerate(order + [one for one in room.seating if one not in order]):
        seat.team, seat.place = numbers.get(seat, 0), place
    if room.has_teams and len(room.next_teams) < 2:
        raise Refused(_("A team needs someone to play against."))
    Seat.objects.bulk_update(room.roster, ["team", "place"])
    if room.match and _sides(room) != before:
        _begin_match(room, room.match.wins)


def _sides(room: Room) -> set[frozenset[Seat]]:
    return set(map(frozenset, room.next_teams))


def _begin_match(room: Room, wins: int) -> None:
    room.matches.filter(games=None).delete()
    room.match = room.matches.create(wins=wins) if wins else None
    room.save(update_fields=["match"])


def _require_host_between_games(room: Room, who: Who) -> None:
    roles.require_host(room, who)
    if room.playing:
        raise Refused(_("This can be changed between games."))
