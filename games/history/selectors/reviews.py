"""Reading a stored review, and telling a player's own choices from those made for them."""

import json
import zlib
from collections.abc import Sequence
from datetime import datetime

import cattrs
from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.models import Game, Move, Player, StoredReview
from games.models.play import in_sight
from games.strategy.advice import Basis
from games.strategy.review import Decision, Review, ReviewedMove, accuracy_of

FEWEST_CHOICES = 3  # for an accuracy


def current_reviews() -> QuerySet[StoredReview]:
    """Return the reviews that may be read: made by this version, of the game as it now ends."""
    return StoredReview.objects.filter(
        accuracies__isnull=False, version=StoredReview.VERSION, as_of=F("game__finished")
    )


def unreviewed_games(*, failed_before: datetime) -> QuerySet[Game]:
    """Return the games to review, latest first, less those queued or lately failed."""
    in_hand = StoredReview.objects.filter(Q(due__isnull=False) | Q(failed__gt=failed_before))
    return (
        Game.objects.filter(in_sight(), finished__isnull=False)
        .exclude(source=Game.Source.RESULT)
        .exclude(Exists(current_reviews().filter(game=OuterRef("pk"))))
        .exclude(Exists(in_hand.filter(game=OuterRef("pk"))))
        .only("rules", "finished")
        .order_by("-finished")
    )


def review_id_of(game: Game) -> int | None:
    """Return the id of the game's current review. One that is made again has another."""
    return _review_of(game).values_list("pk", flat=True).first()


def pack(review: Review) -> bytes:
    """Turn a review into what `StoredReview.packed` holds."""
    return zlib.compress(json.dumps(review, default=vars, separators=(",", ":")).encode())


def review_of(game: Game) -> Review | None:
    """Return the review of the game as it ended when `game` was read, if that has been made."""
    packed = _review_of(game).values_list("packed", flat=True).first()
    return cattrs.structure(json.loads(zlib.decompress(packed)), Review) if packed else None


def review_at(game: Game, number: int) -> tuple[Basis, ReviewedMove] | None:
    """Return what the review says of one move. Move 0 is the start."""
    if not (review := review_of(game)):
        return None
    start = ReviewedMove(0, None, "", review.chances, review.turns, 0, None, review.total)
    return review.basis, (start, *review.moves)[number]


def own_decisions(review: Review, moves: Sequence[Move], player: Player) -> dict[int, Decision]:
    """Return the decisions that a player made themselves, by the number of the move."""
    return {
        move.number: reviewed.decision
        for reviewed, move in zip(review.moves, moves, strict=True)
        if reviewed.decision and player.made(move.by)
        if (reviewed.player, move.member) == (player.index, player.place)
    }


def accuracy(review: Review, moves: Sequence[Move], player: Player) -> float | None:
    """Return the accuracy of a player's own choices, unless they made too few to tell."""
    made = own_decisions(review, moves, player).values()
    return accuracy_of(made) if len(made) >= FEWEST_CHOICES else None


def _review_of(game: Game) -> QuerySet[StoredReview]:
    reviews = current_reviews()
    return reviews.filter(game=game, as_of=game.finished) if game.finished else reviews.none()
