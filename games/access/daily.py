"""Who may see and do what in the daily challenge."""

from django.utils.translation import gettext_lazy as _

from games.access.roles import Who, is_owner
from games.models import Game, Room
from games.web.refusals import Forbidden


def require_ordinary(room: Room) -> None:
    if room.day:
        raise Forbidden(
            _("The daily challenge is ten rounds alone, with no hints. You can only roll and bank.")
        )


def require_challenger(room: Room, who: Who) -> None:
    """An attempt's table shows the day's dice as they fall, so nobody else comes in."""
    if room.day and not is_owner(room, who):
        raise Forbidden(
            _(
                "A daily challenge opens only for its own player. If that is you, go back to the "
                "device that began it, or sign in. Today’s challenge is on the front page."
            )
        )


def require_sight_of(game: Game, who: Who) -> None:
    if not game.day:
        return
    finished = Room.objects.filter(day=game.day, owner=who, game__finished__isnull=False)
    if who is None or not finished.exists():
        raise Forbidden(
            _("That is a daily challenge. Its dice are shown only to those who have finished it.")
        )
