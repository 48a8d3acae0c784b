"""Reading a stored review, and telling a player's own choices from those made for them."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from django.db.models import Exists, F, OuterRef, Q, QuerySet

from games.models import By, Game, Move, Player, StoredReview
from games.rules.moves import read_move
from games.strategy.advice import Basis, Option
from games.strategy.review import Decision, Performance, Review, ReviewedMove, accuracy_of
from games.strategy.story import NotableTurn, Story, TurningPoint

Json = dict[str, Any]

FEWEST_CHOICES = 3  # for an accuracy


@dataclass(frozen=True)
class ReviewAt:
    """What a review says of one move, and of how the game then stood."""

    basis: Basis
    chances: tuple[float, ...]
    turns: float | None
    total: float | None
    decision: Decision | None


def current_reviews() -> QuerySet[StoredReview]:
    """Return the reviews that may be read: made by this version, of the game as it now ends."""
    return StoredReview.objects.filter(
        accuracies__isnull=False, version=StoredReview.VERSION, as_of=F("game__finished")
    )


def unreviewed_games(*, failed_before: datetime) -> QuerySet[Game]:
    """Return the games to review, latest first, less those queued or lately failed."""
    in_hand = StoredReview.objects.filter(Q(due__isnull=False) | Q(failed__gt=failed_before))
    return (
        Game.objects.filter(finished__isnull=False)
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
    data = _unpacked(game)
    return _read_review(data) if data else None


def review_at(game: Game, number: int) -> ReviewAt | None:
    """Return what the review says of one move. Move 0 is the start."""
    if not (data := _unpacked(game)):
        return None
    if not number:
        return ReviewAt(
            data["basis"], tuple(data["chances"]), data["turns"], data.get("total"), None
        )
    move = _read_reviewed_move(data["moves"][number - 1])
    return ReviewAt(data["basis"], move.chances, move.turns, move.total, move.decision)


def own_maker(player: Player) -> str:
    """Return who makes a player's own moves. Others' moves say nothing of how they play."""
    return By.BOT if player.seat.bot else By.PERSON


def is_own(by: str, player: Player) -> bool:
    return by == own_maker(player)


def own_decisions(review: Review, moves: Sequence[Move], player: Player) -> dict[int, Decision]:
    """Return the decisions that a player made themselves, by the number of the move."""
    return {
        move.number: reviewed.decision
        for reviewed, move in zip(review.moves, moves, strict=True)
        if reviewed.decision and reviewed.player == player.index and is_own(move.by, player)
    }


def accuracy(review: Review, moves: Sequence[Move], player: Player) -> float | None:
    """Return the accuracy of a player's own choices, unless they made too few to tell."""
    made = own_decisions(review, moves, player).values()
    return accuracy_of(made) if len(made) >= FEWEST_CHOICES else None


def _review_of(game: Game) -> QuerySet[StoredReview]:
    reviews = current_reviews()
    return reviews.filter(game=game, as_of=game.finished) if game.finished else reviews.none()


def _unpacked(game: Game) -> Json | None:
    packed = _review_of(game).values_list("packed", flat=True).first()
    return json.loads(zlib.decompress(packed)) if packed else None


def _read_review(data: Json) -> Review:
    """Rebuild the dataclasses, whose tuples JSON has made into lists."""
    parts: Json = {
        "chances": tuple(data["chances"]),
        "moves": tuple(map(_read_reviewed_move, data["moves"])),
        "players": tuple(
            Performance(**one | {"costliest": tuple(one["costliest"])}) for one in data["players"]
        ),
        "story": _read_story(**data["story"]),
    }
    return Review(**data | parts)


def _read_reviewed_move(data: Json) -> ReviewedMove:
    if decision := data["decision"]:
        options = {which: _read_option(decision[which]) for which in ("played", "best")}
        decision = Decision(**decision | options)
    parts: Json = {"chances": tuple(data["chances"]), "decision": decision}
    return ReviewedMove(**data | parts)


def _read_option(data: Json) -> Option:
    parts: Json = {"move": read_move(data["move"])}
    return Option(**data | parts)


def _read_story(turning_point: Any, biggest_turn: Any, costliest_farkle: Any) -> Story:
    return Story(
        turning_point and TurningPoint(**turning_point),
        biggest_turn and NotableTurn(**biggest_turn),
        costliest_farkle and NotableTurn(**costliest_farkle),
    )
