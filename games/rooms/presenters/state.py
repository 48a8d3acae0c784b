"""`state.json`, for programs."""

from django.utils import translation

from games.access.roles import Who
from games.models import Room
from games.rules.state import summary
from games.table.matches import Contender


def state_json(room: Room, who: Who) -> dict[str, object]:
    """Before the first game, it lists those seated."""
    game = room.game
    players = [side for side in game.sides if not side.up.struck] if game else []
    teams = [[one.seat for one in side.members] for side in players] or room.next_teams
    up = [side.seat for side in players] or [team[0] for team in teams]
    lobby = {"scores": [0] * len(teams), "to_move": None, "turn_points": 0, "over": False}
    with translation.override(None):  # "Former player" is the same for every program.
        names = [str(side) for side in players or map(Contender, teams)]
    return {
        **(summary(game.state) if game else lobby | {"winner": None}),
        "version": room.version,
        "players": names,
        "you": [i for i, seat in enumerate(up) if who in room.holders.hands(seat)],
        "teams": [[seat.pk for seat in team] for team in teams],
        "seats": [{"id": seat.pk, "name": seat.name} for seat in room.seating],
        "dice": list(game.state.turn.dice) if game and not game.state.turn.farkle else [],
        "game": game.get_absolute_url() if game else None,
    }
