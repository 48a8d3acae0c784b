"""The book's read-only link, for relatives."""

import secrets

from games.access import book_rights
from games.access.roles import Who
from games.table.services.changes import AlreadyDone, changing


def set_shared(*, room_id: int, who: Who, shared: bool) -> None:
    """Make the link, or end it. One that is made again is another."""
    with changing(room_id) as room:
        book_rights.check_keep(room, who)
        if bool(room.book_token) == shared:
            raise AlreadyDone
        room.book_token = secrets.token_urlsafe(18) if shared else None
        room.save(update_fields=["book_token"])
