"""Where play stands across rooms, and how a game was won."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache

from games.models import Game, Room
from games.rules.moves import read_move
from games.rules.playback import LeadTaken, lead_taken, play_through


def versions_of(room_ids: Iterable[int]) -> dict[int, int]:
    return dict(Room.objects.filter(pk__in=room_ids).values_list("pk", "version"))


def rooms_due(now: datetime) -> list[int]:
    """Where a bot or a timer should act."""
    return list(Game.objects.filter(due__lte=now).values_list("room", flat=True))


def lead_taken_in(game: Game) -> LeadTaken | None:
    """By its winner. A whole room asks at once as the game ends, so the answer is kept."""
    return _lead_taken(game, game.public_id, game.finished)


@lru_cache(maxsize=256)
def _lead_taken(game: Game, _id: str, _finished: datetime | None) -> LeadTaken | None:
    """A row's number can come again, and so can a score pad's end."""
    assert game.state.winner is not None
    moves = map(read_move, game.moves.order_by("number").values_list("data", flat=True))
    return lead_taken(play_through(game.first_state, moves), game.state.winner)
