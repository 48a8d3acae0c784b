"""`state.json`, for programs."""

from django.utils import translation

from games.access.roles import Who
from games.models import Room
from games.rules.state import summary


def state_json(room: Room, who: Who) -> dict[str, object]:
    """Before the first game, it lists those seated."""
    game = room.game
    players = [player for player in game.lineup if not player.struck] if game else []
    seats = [player.seat for player in players] or room.next_lineup
    lobby = {"scores": [0] * len(seats), "to_move": None, "turn_points": 0, "over": False}
    with translation.override(None):  # "Former player" is the same for every program.
        names = [str(place) for place in players or seats]
    return {
        **(summary(game.state) if game else lobby | {"winner": None}),
        "version": room.version,
        "players": names,
        "you": [i for i, seat in enumerate(seats) if who in room.holders.hands(seat)],
        "seats": [{"id": seat.pk, "name": seat.name} for seat in room.seating],
        "dice": list(game.state.turn.dice) if game and not game.state.turn.farkle else [],
        "game": game.get_absolute_url() if game else None,
    }
