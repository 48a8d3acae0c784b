"""Who begins ahead, in words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _

from games.language.text import sentence
from games.models import Room


def head_starts_in_words(room: Room) -> Iterator[str]:
    """In the game in progress or, between games, in the next."""
    has = _("%(name)s has a head start of %(points)s.")
    if room.playing:
        for player, points in room.playing.head_starts:
            yield sentence(has, player, points=points)
        return
    unused = _("%(name)s starts from 0, since a head start of %(points)s is not below the target.")
    for seat in room.next_lineup:
        if seat.head_start:
            yield sentence(has if room.start_of(seat) else unused, seat, points=seat.head_start)
