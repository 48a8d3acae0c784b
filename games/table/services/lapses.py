"""Starting a turn's limit again: after a game has stopped, or the server has."""

from datetime import timedelta

from games import clock
from games.access.presence import Presence, presence_in
from games.models import Game
from games.table.services.changes import AlreadyDone, changing
from games.table.timer import limits

DOWNTIME = timedelta(minutes=1)  # A limit that is overdue by this much had no server running.


def is_revived(game: Game, presence: Presence) -> bool:
    return limits.has_stopped(game) and any(presence.attends(one.seat) for one in game.still_in)


def revive(*, room_id: int) -> None:
    """A player has come back to a game that had stopped."""
    with changing(room_id) as room:
        if not (game := room.playing) or not is_revived(game, presence_in(room)):
            raise AlreadyDone
        game.lapsed = 0
        game.save(update_fields=limits.start(game))


def forgive_downtime() -> None:
    """Whoever's limit ran out while nobody could move is warned again, and has that long."""
    now = clock.now()
    overdue = Game.objects.filter(turn_limit__gt=0, due__lt=now - DOWNTIME)
    for room_id in list(overdue.values_list("room", flat=True)):
        with changing(room_id) as room:
            game = room.playing
            if not game or not game.mover or game.mover.bot:
                raise AlreadyDone
            overdue.filter(pk=game.pk).update(due=now + limits.warning_time(game), warning=now)
