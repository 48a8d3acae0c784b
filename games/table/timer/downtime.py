"""Putting countdowns right after the site has been down, or its clock has been set back."""

from datetime import timedelta

from django.db.models import Q

from games import clock
from games.access.presence import GRACE
from games.models import Game, Player, Pulse, Visit
from games.signals import PresenceChanged, publish
from games.table.timer import limits
from games.table.timer.services import allowance

DOWN_AFTER = timedelta(seconds=3)  # without a sign of life
SKEW = timedelta(seconds=2)  # by which the clocks of two machines may differ


def note_running() -> None:
    """Tell the other processes that the site is up."""
    Pulse.objects.update_or_create(pk=1, defaults={"at": clock.now()})


def is_running_elsewhere() -> bool:
    now = clock.now()
    return Pulse.objects.filter(at__range=(now - DOWN_AFTER, now + DOWN_AFTER)).exists()


def restart_timers() -> None:
    """Start every running timer afresh, since nobody could move while the site was down."""
    now = clock.now()
    for game in Game.objects.filter(due__isnull=False, timer__gt=0):
        _reschedule(game, due=now + timedelta(seconds=allowance(game)), waiting_since=now)


def clock_was_ahead() -> bool:
    """Whether something is on record as having happened later than now."""
    soon = clock.now() + SKEW
    return (
        Game.objects.filter(due__gt=soon, waiting_since__gt=soon).exists()
        or Visit.objects.filter(Q(active__gt=soon) | Q(seen__gt=soon)).exists()
    )


def follow_clock_back(*, lease: timedelta) -> None:
    """Bring back whatever lies further ahead than it could. Any number of processes may do so.

    A visit that outlasts a `lease` ends, unless its page or its socket renews it.
    """
    now = clock.now()
    soon = now + SKEW
    Visit.objects.filter(until__gt=soon + lease).update(until=now + GRACE)
    Visit.objects.filter(seen__gt=soon).update(seen=now)
    # A little earlier, so that whoever was passed over stays so until they do something.
    Visit.objects.filter(active__gt=soon).update(active=now - SKEW)
    Player.objects.filter(passed_over__gt=soon).update(passed_over=now)
    Game.objects.filter(finished=None, waiting_since__gt=soon).update(waiting_since=now)
    for game in Game.objects.filter(due__gt=soon):
        has_days = game.unhurried and game.mover and not game.mover.bot
        longest = (
            timedelta(days=game.turn_limit) if has_days else timedelta(seconds=allowance(game))
        )
        if game.due and game.due > soon + longest:
            warning = game.warning and now + longest - limits.warning_time(game)
            _reschedule(game, due=now + longest, warning=warning)


def _reschedule(game: Game, **values: object) -> None:
    """Change a game's times, unless somebody has moved meanwhile."""
    Game.objects.filter(pk=game.pk, move_count=game.move_count, due=game.due).update(**values)
    publish(PresenceChanged(game.room_id))
