"""Where play stands, across rooms."""

from collections.abc import Iterable

from games import clock
from games.models import Game, Room


def versions_of(room_ids: Iterable[int]) -> dict[int, int]:
    return dict(Room.objects.filter(pk__in=room_ids).values_list("pk", "version"))


def rooms_due() -> list[int]:
    """Where a bot or a timer should act now."""
    return list(Game.objects.filter(due__lte=clock.now()).values_list("room", flat=True))
