"""The outbox. A notice is saved with the change that it tells of, and claimed by one sender."""

from collections.abc import Mapping
from datetime import timedelta

from django.db import transaction

from games import clock
from games.access import roles
from games.access.presence import IDLE, is_looking
from games.models import Game, Notice, Player, Room, Seat, SeatClaim, Subscription
from games.notices import selectors

CLAIM = timedelta(minutes=1)  # Should its sender die, a notice falls due again.
# The last wait is repeated for as long as the notice is worth delivering.
BACKOFF = [timedelta(minutes=minutes) for minutes in (0.5, 2, 10, 60)]
LOOK_AGAIN = timedelta(seconds=5)
HELD = IDLE + timedelta(minutes=1)  # longer than any page counts as open once it is not


def note_turn(room: Room, started: bool, **_signal: object) -> None:
    game = room.game
    assert game
    everyone = [who for one in game.lineup if not one.gone for who in room.holders.hands(one.seat)]
    if game.finished:
        _queue(game, dict.fromkeys(everyone, Notice.Kind.RESULT))
    elif started:
        _queue(
            game, dict.fromkeys(everyone, Notice.Kind.STARTED) | _to_mover(room, Notice.Kind.FIRST)
        )
    else:
        _queue(game, _to_mover(room, Notice.Kind.TURN))


def note_nudge(room: Room, nudger: Seat, **_signal: object) -> None:
    assert room.game
    _queue(room.game, _to_mover(room, Notice.Kind.NUDGE), nudger)


def note_passing_over(room: Room, player: Player, **_signal: object) -> None:
    kind = Notice.Kind.STOOD_IN if player.stand_in else Notice.Kind.LAPSED
    _queue(player.game, dict.fromkeys(room.holders.awaited(player.seat), kind), player.seat)


def note_claim(claim: SeatClaim, **_signal: object) -> None:
    """Ask every witness. It replaces an earlier question of the room's, and no news of a game."""
    witnesses = Subscription.objects.in_room(claim.room_id).filter(
        person__in=roles.witnesses(claim.room)
    )
    Notice.objects.filter(claim__room=claim.room_id).delete()
    Notice.objects.bulk_create(
        Notice(subscription=one, claim=claim, kind=Notice.Kind.CLAIM, turn=0) for one in witnesses
    )


def queue_warnings() -> None:
    for game in selectors.warnings_due():
        with transaction.atomic():
            unchanged = Game.objects.filter(pk=game.pk, move_count=game.move_count)
            if unchanged.filter(warning=game.warning).update(warning=None):
                _queue(game, _to_mover(game.room, Notice.Kind.WARNING))


def claim() -> Notice | None:
    """The next that should go, with its subscription. Any that is no longer true is dropped."""
    due = Notice.objects.filter(due__lte=clock.now())
    while notice := due.select_related("game__room", "claim__room").order_by("due", "pk").first():
        unclaimed = Notice.objects.filter(pk=notice.pk, due=notice.due)
        if not (subscription := _recipient(notice)):
            unclaimed.delete()
        elif is_looking(notice.room.pk, subscription.person_id):
            # Someone who closes the page without playing should still be told.
            if notice.kind in selectors.OF_A_TURN and clock.now() < notice.made + HELD:
                unclaimed.update(due=clock.now() + LOOK_AGAIN)
            else:
                unclaimed.delete()
        elif unclaimed.update(due=clock.now() + CLAIM, tries=notice.tries + 1):
            notice.subscription, notice.tries = subscription, notice.tries + 1
            return notice
    return None


def finish(notice: Notice) -> None:
    Notice.objects.filter(pk=notice.pk).delete()


def retry(notice: Notice, not_before: timedelta) -> None:
    wait = max(BACKOFF[min(notice.tries, len(BACKOFF)) - 1], not_before)
    Notice.objects.filter(pk=notice.pk).update(due=clock.now() + wait)


def end_subscription(notice: Notice) -> None:
    Subscription.objects.filter(pk=notice.subscription_id).update(gone=True)
    finish(notice)


def _to_mover(room: Room, kind: Notice.Kind) -> dict[int, Notice.Kind]:
    mover = room.game and room.game.mover
    return dict.fromkeys(room.holders.awaited(mover.seat), kind) if mover and not mover.bot else {}


def _queue(game: Game, kinds: Mapping[int, Notice.Kind], seat: Seat | None = None) -> None:
    """Given by person. Each replaces what still waits to tell that device of this room."""
    subscriptions = list(Subscription.objects.in_room(game.room_id).filter(person__in=kinds))
    if not subscriptions:
        return
    Notice.objects.filter(subscription__in=subscriptions, game__room=game.room_id).delete()
    Notice.objects.bulk_create(
        Notice(
            subscription=one,
            game=game,
            kind=kinds[one.person_id],
            turn=game.state.turns,
            seat=seat,
        )
        for one in subscriptions
    )


def _recipient(notice: Notice) -> Subscription | None:
    if selectors.life_left(notice) <= timedelta(0):
        return None
    room = notice.room
    found = Subscription.objects.in_room(room.pk).filter(pk=notice.subscription_id).first()
    return found if found and selectors.is_true(notice, room, found.person_id) else None
