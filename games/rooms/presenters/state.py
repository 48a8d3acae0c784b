"""`state.json`, for programs."""

from collections.abc import Sequence

from django.utils import translation

from games.access.access import Who
from games.models import Player, Room, Seat
from games.rules.state import summary


def state_json(room: Room, who: Who) -> dict[str, object]:
    """Before the first game, it lists those seated."""
    game = room.game
    places: Sequence[Player | Seat] = game.lineup if game else room.next_lineup
    lobby = {"scores": [0] * len(places), "to_move": None, "turn_points": 0, "over": False}
    with translation.override(None):  # "Former player" is the same for every program.
        names = [str(place) for place in places]
    return {
        **(summary(game.state) if game else lobby | {"winner": None}),
        "version": room.version,
        "players": names,
        "you": [i for i, place in enumerate(places) if who and place.person_id == who],
        "dice": list(game.state.turn.dice) if game and not game.state.turn.farkle else [],
        "game": game.get_absolute_url() if game else None,
    }
