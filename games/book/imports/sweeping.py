"""Deleting the games of imports that were undone, or cut short. They are out of sight already."""

from collections.abc import Iterator
from datetime import timedelta

from django.db.models import Exists, OuterRef, Q, QuerySet

from games import clock
from games.book.imports.storing import ROWS, in_spells
from games.models import ChatLine, Import, Seat
from games.web.background import Background

ABANDONED_AFTER = timedelta(hours=1)  # far longer than any import's worker may run


def resume() -> None:
    if _unwanted().exists():
        _sweeper.wake()


def sweep() -> None:
    for batch in _unwanted():
        in_spells(_steps(batch))


def _unwanted() -> QuerySet[Import]:
    abandoned = Q(state=Import.State.WRITING, at__lt=clock.now() - ABANDONED_AFTER)
    return Import.objects.filter(abandoned | Q(state=Import.State.UNDONE))


def _steps(batch: Import) -> Iterator[None]:
    while game := batch.games.first():
        for rows in (game.moves, game.turns):
            while ids := list(rows.values_list("pk", flat=True)[:ROWS]):
                rows.filter(pk__in=ids).delete()
                yield
        game.delete()
        yield
    # A name that came with it goes with it, unless it has been put to use since.
    spoken_of = ChatLine.objects.filter(Q(seat=OuterRef("pk")) | Q(other=OuterRef("pk")))
    unused = Seat.objects.filter(~Exists(spoken_of), players=None, holders=None, typist=None)
    unused.filter(pk__in=batch.new_seats, status=Seat.Status.LEFT).delete()
    batch.delete()


_sweeper = Background(sweep)
