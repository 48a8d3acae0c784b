"""Who gets a room's notices, and whether one is still true."""

from datetime import timedelta

from django.db.models import QuerySet

from games import clock
from games.access import roles
from games.models import Game, Notice, Room
from games.models.seats import CLAIM_LIFE

OF_A_TURN = (Notice.Kind.FIRST, Notice.Kind.TURN, Notice.Kind.NUDGE, Notice.Kind.WARNING)


def anything_due() -> bool:
    now = clock.now()
    return Notice.objects.filter(due__lte=now).exists() or warnings_due().exists()


def warnings_due() -> QuerySet[Game]:
    return Game.objects.filter(warning__lte=clock.now())


def life_left(notice: Notice) -> timedelta:
    """For which it is worth delivering. A turn at a live table is soon old news."""
    if not (game := notice.game):
        return notice.made + CLAIM_LIFE - clock.now()
    life = timedelta(days=7) if game.unhurried else timedelta(hours=1)
    ends = game.due if notice.kind == Notice.Kind.WARNING and game.due else notice.made + life
    return ends - clock.now()


def is_true(notice: Notice, room: Room, person_id: int) -> bool:
    if not (game := notice.game):
        return bool(notice.claim and not notice.claim.refused) and person_id in roles.witnesses(
            room
        )
    if room.game_id != game.pk or bool(game.finished) != (notice.kind == Notice.Kind.RESULT):
        return False
    if notice.kind == Notice.Kind.STOOD_IN:
        return any(one.stand_in and one.seat == notice.seat for one in game.still_in)
    if notice.kind not in OF_A_TURN:
        return True
    mover = game.mover
    if not mover or mover.bot or game.state.turns != notice.turn:
        return False
    if person_id not in room.holders.awaited(mover.seat):
        return False
    # Whoever has rolled since knows that it is their turn.
    return not (game.state.turn.dice and game.waiting_since > notice.made)
