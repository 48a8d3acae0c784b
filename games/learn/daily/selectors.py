"""Attempts at the daily challenge: a person's own, and those of the people that they play with."""

from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import OuterRef, QuerySet, Subquery

from games.access.roles import Who
from games.history.selectors.reviews import current_reviews
from games.models import Game, Holder, Seat
from games.models.play import end_of


@dataclass(frozen=True)
class Entry:
    name: str
    game: Game
    accuracy: float | None

    @property
    def score(self) -> int:
        return self.game.state.players[0].score


def attempts_of(who: Who) -> QuerySet[Game]:
    attempts = Game.objects.filter(room__owner=who, day__isnull=False).select_related("room")
    return attempts if who else attempts.none()


def counts(day: date | None, finished: datetime | None) -> bool:
    """Whether an attempt was finished while its day's seed was still secret."""
    return bool(day and finished and finished < end_of(day))


def days_done(who: Who) -> set[date]:
    ends = attempts_of(who).values_list("day", "finished")
    return {day for day, finished in ends if day and counts(day, finished)}


def company_of(who: int, day: date) -> list[Entry]:
    """Those who share a room with someone and have finished, by the name that they have there."""
    taken = Seat.objects.taken()
    shared = taken.filter(room__in=taken.in_hands_of(who).values("room"))
    others = Holder.objects.filter(seat__in=shared).exclude(person=who).order_by("-since", "-pk")
    names: dict[Who, str] = dict(others.values_list("person", "seat__name"))
    review = current_reviews().filter(game=OuterRef("pk"))
    games = (
        Game.objects.filter(room__day=day, room__owner__in=names, finished__lt=end_of(day))
        .select_related("room")
        .annotate(accuracies=Subquery(review.values("accuracies")))
    )
    return [
        Entry(names[game.room.owner_id], game, game.accuracies[0] if game.accuracies else None)
        for game in games
    ]
