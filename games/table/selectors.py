"""Where play stands across rooms, and how a game was won."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from django.db.models import Prefetch

from games.models import Game, Player, Room
from games.rules.moves import read_move
from games.rules.playback import LeadTaken, lead_taken, play_through


def with_lineups(players: str) -> "Prefetch[Any]":
    """Fetch many games' `lineup` in one query, given the path to their players."""
    in_order = Player.objects.select_related("seat").order_by("index", "place")
    return Prefetch(players, in_order, "lineup")


def versions_of(room_ids: Iterable[int]) -> dict[int, int]:
    return dict(Room.objects.filter(pk__in=room_ids).values_list("pk", "version"))


def rooms_due(now: datetime) -> list[int]:
    """Where a bot or a timer should act."""
    return list(Game.objects.filter(due__lte=now).values_list("room", flat=True))


def lead_taken_in(game: Game) -> LeadTaken | None:
    """Find the turn in which a game's winner took the lead for good."""
    assert game.state.winner is not None
    moves = map(read_move, game.moves.order_by("number").values_list("data", flat=True))
    return lead_taken(play_through(game.first_state, moves), game.state.winner)
