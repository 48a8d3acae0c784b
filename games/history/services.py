"""The queue of games to review. It is the table `StoredReview`, so every process may serve it.

A thread claims a row for a while by a conditional UPDATE, and hands its moves to a worker. If the
process dies, the claim runs out and another takes the row.
"""

import logging
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet

from games import clock
from games.history.selectors.reviews import accuracy, pack, unreviewed_games
from games.history.solves import solve_when_idle
from games.models import Game, StoredReview
from games.rules.moves import read_move
from games.rules.ruleset import Ruleset
from games.table import odds
from games.web.background import Background
from games.web.limits import Limit

Progress = Literal["ready", "queued", "solving", "busy", "failed"]

MOST_QUEUED = 50
LEASE = timedelta(seconds=30)
LEASE_A_MOVE = timedelta(seconds=0.1)
RETRY_AFTER = timedelta(minutes=5)
RETRY_UNASKED_AFTER = timedelta(days=1)
BACKLOG = "the backlog"  # who spends the limit on solving, where nobody asked

logger = logging.getLogger(__name__)


def ask_for_review(*, game: Game, asker: str) -> Progress:
    """Move a finished game's review along, and say how far it is. Asking again costs nothing."""
    assert game.finished
    stored = next(iter(_drop_outdated([game])), None)
    if stored and stored.accuracies is not None:
        return "ready"
    if stored and stored.failed and stored.failed > clock.now() - RETRY_AFTER:
        return "failed"
    if stored and stored.due:
        _wake()  # The process that queued it may have died since.
        return "queued"
    # Solving has a queue of its own, so that no review waits behind another game's rules.
    if not odds.library().table(game.ruleset):
        if not stored:
            Limit.SOLVES.spend(asker)
            _register([game])
        return "solving" if odds.library().request(game.ruleset) else "busy"
    return "queued" if _queue([game]) else "busy"


def ask_for_reviews(*, games: Sequence[Game], asker: str) -> None:
    """Queue the games whose rules are solved, and have the first of the other rules solved."""
    _drop_outdated(games)
    unsolved = [game for game in games if not odds.library().table(game.ruleset)]
    _queue([game for game in games if game not in unsolved])
    if unsolved:
        ask_for_review(game=unsolved[0], asker=asker)


def wake_reviewer() -> None:
    _reviewer.wake()


def work_through_queue() -> None:
    """Review all that is queued, and the backlog a game at a time, so no asker waits behind it."""
    while stored := claim() or _claim_from_backlog():
        try:
            complete(stored)
        except Exception:
            logger.exception("Game %s could not be reviewed.", stored.game_id)
            StoredReview.objects.filter(pk=stored.pk).update(due=None, failed=clock.now())


def claim() -> StoredReview | None:
    """Take the next review for a while. If this process dies, it falls due again."""
    now = clock.now()
    for stored in StoredReview.objects.filter(due__lte=now).select_related("game").order_by("due"):
        lease = LEASE + stored.game.move_count * LEASE_A_MOVE
        if StoredReview.objects.filter(pk=stored.pk, due=stored.due).update(due=now + lease):
            return stored
    return None


def complete(stored: StoredReview) -> None:
    game = stored.game
    row = StoredReview.objects.filter(pk=stored.pk, accuracies__isnull=True)
    moves = game.record
    if not row.filter(game__finished=stored.as_of).exists():
        row.delete()  # The game was reopened, so these may be other moves.
        return
    played = [read_move(move.data) for move in moves]
    review = odds.library().review(game.ruleset, game.founders, played, game.starts or ())
    by_side = [[accuracy(review, moves, one) for one in side.members] for side in game.sides]
    accuracies = [side if len(side) > 1 else side[0] for side in by_side]
    made = {"packed": pack(review), "accuracies": accuracies, "version": StoredReview.VERSION}
    row.update(**made, due=None, failed=None)


def _claim_from_backlog() -> StoredReview | None:
    if not settings.REVIEW_UNASKED:
        return None
    now = clock.now()
    if not (game := _first_solved(unreviewed_games(failed_before=now - RETRY_UNASKED_AFTER))):
        return None
    StoredReview.objects.filter(game=game, due=None).delete()
    _register([game], due=now)
    return claim()


def _first_solved(games: QuerySet[Game]) -> Game | None:
    """Return the first game whose rules are solved. If there is none, ask for a solve."""
    unsolved: dict[Ruleset, None] = {}  # in order
    for game in games.iterator(chunk_size=20):
        if game.ruleset not in unsolved and odds.library().table(game.ruleset):
            return game
        unsolved[game.ruleset] = None
    solve_when_idle(wanted=unsolved, asker=BACKLOG)
    return None


def _drop_outdated(games: Sequence[Game]) -> list[StoredReview]:
    """Delete reviews of an earlier ending, or by another version. Returns the games' other rows."""
    endings = {game.pk: game.finished for game in games if game.finished}
    kept = []
    for stored in StoredReview.objects.filter(game__in=endings):
        made = stored.accuracies is not None
        if stored.as_of < endings[stored.game_id] or (made and stored.version != stored.VERSION):
            stored.delete()
        else:
            kept.append(stored)
    return kept


def _register(games: Sequence[Game], due: datetime | None = None) -> None:
    rows = [
        StoredReview(game=game, as_of=game.finished, due=due) for game in games if game.finished
    ]
    StoredReview.objects.bulk_create(rows, ignore_conflicts=True)


def _queue(games: Sequence[Game]) -> bool:
    """Queue the games for review, and return whether there was room for them all."""
    now = clock.now()
    space = max(0, MOST_QUEUED - StoredReview.objects.filter(due__isnull=False).count())
    _register(games[:space])
    waiting = StoredReview.objects.filter(game__in=games[:space], due=None, accuracies__isnull=True)
    waiting.exclude(failed__gt=now - RETRY_AFTER).update(due=now)
    _wake()
    return len(games) <= space


def _wake() -> None:
    transaction.on_commit(wake_reviewer)


_reviewer = Background(work_through_queue)
