"""An import from its beginning to its end: all of it comes into sight at once, or none does."""

from collections.abc import Callable
from datetime import tzinfo

from django.db import transaction
from django.utils.translation import gettext as _

from games.access import book_rights, roles
from games.access.roles import Who
from games.book.imports import sweeping
from games.book.imports.found import Found, Reading
from games.book.imports.records import is_json, read_records
from games.book.imports.selectors import new_among, origins_in
from games.book.imports.sheets import read_results
from games.book.imports.storing import store
from games.models import ChatLine, Import, Room
from games.signals import publish_finish
from games.table.announcements import announce
from games.table.services.changes import AlreadyDone, changing
from games.web.refusals import Stale


def read(text: str, order: str, zone: tzinfo) -> Reading:
    return read_records(text) if is_json(text) else read_results(text, order, zone)


def write(room: Room, games: list[Found]) -> Import | None:
    """Store those of these games that the room lacks, out of sight. It may take minutes."""
    if not (new := new_among(games, room)):
        return None
    batch = room.imports.create()
    try:
        store(batch, new)
    except BaseException:
        _give_up(batch)
        raise
    return batch


def bring_in(*, room: Room, who: Who, writing: Callable[[], Import | None]) -> int:
    """Have games written, and then put them in sight. Returns how many were new."""
    book_rights.check_keep(room, who)
    if not (batch := writing()):
        return 0
    origins = set(batch.games.values_list("origin", flat=True))
    try:
        with changing(room.pk) as room:
            book_rights.check_keep(room, who)
            if not origins.isdisjoint(origins_in(room)):
                raise Stale(
                    _("Some of those games have just been imported. Try again for the rest.")
                )
            seat = roles.require_member(room, who)
            room.imports.filter(pk=batch.pk).update(state=Import.State.DONE, seat=seat)
            announce(seat, ChatLine.Kind.IMPORTED)
            publish_finish()
    except BaseException:
        _give_up(batch)
        raise
    return len(origins)


def undo(*, room_id: int, who: Who, batch_id: int) -> None:
    with changing(room_id) as room:
        book_rights.check_keep(room, who)
        done = room.imports.filter(pk=batch_id, state=Import.State.DONE)
        if not done.update(state=Import.State.UNDONE):
            raise AlreadyDone
        announce(roles.require_member(room, who), ChatLine.Kind.UNIMPORTED)
        transaction.on_commit(sweeping.resume)


def _give_up(batch: Import) -> None:
    Import.objects.filter(pk=batch.pk).update(state=Import.State.UNDONE)
