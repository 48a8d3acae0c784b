"""Leaving a game out of the figures, and deleting one."""

from games.access import book_rights, roles
from games.access.roles import Who
from games.models import ChatLine, Game
from games.table.announcements import announce
from games.table.services.changes import AlreadyDone, changing


def set_counts(*, game: Game, who: Who, counts: bool) -> None:
    with changing(game.room_id) as room:
        book_rights.check_keep(room, who)
        if not room.games.filter(pk=game.pk, counts=not counts).update(counts=counts):
            raise AlreadyDone
        kind = ChatLine.Kind.COUNTED if counts else ChatLine.Kind.UNCOUNTED
        announce(roles.require_member(room, who), kind)


def delete(*, game: Game, who: Who) -> None:
    """Delete a game. If it was its room's latest, the table shows the one before."""
    with changing(game.room_id) as room:
        if not (found := room.games.filter(pk=game.pk).first()):
            raise AlreadyDone
        book_rights.check_delete(found, who)
        if room.game == found:
            room.game = room.games.filter(batch=None).exclude(pk=found.pk).order_by("pk").last()
            room.save(update_fields=["game"])
        found.delete()
