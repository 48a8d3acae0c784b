"""What a room already has of the games and names in a file."""

from collections.abc import Iterable

from games.book.imports.found import Found
from games.models import Room, Seat
from games.models.play import in_sight
from games.names import name_key

SeatKey = tuple[str, str]  # a name's key, and a bot's strength


def origins_in(room: Room) -> set[str]:
    """Return what the room's games are known by. One that was played here has only its id."""
    known = room.games.filter(in_sight()).values_list("origin", "public_id")
    return {name for names in known for name in names if name}


def new_among(games: Iterable[Found], room: Room) -> list[Found]:
    known = origins_in(room)
    new = {game.origin: game for game in games if game.origin not in known}
    return list(new.values())


def keys_of(game: Found) -> list[SeatKey]:
    bots = game.bots or [""] * len(game.seats)
    return [(name_key(name), bot) for name, bot in zip(game.seats, bots, strict=True)]


def seats_by_name(room: Room) -> dict[SeatKey, Seat]:
    """Of several seats that have had one name, the one at the table is meant, or else the last."""
    seats = sorted(room.seats.exclude(name=""), key=lambda one: (one in room.roster, one.pk))
    return {(seat.name_key, seat.bot): seat for seat in seats}
