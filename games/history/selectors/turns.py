"""Counting turns: the one measure of play that games, people and rooms share."""

from dataclasses import dataclass

from django.db.models import Count, Max, Q, QuerySet, Sum

from games.models import By, Turn

OWN_OUTCOMES = ("bank", "farkle", "bust", "six")  # of a turn that was played to its end
_FIGURES = {
    "count": Count("pk"),
    "total": Sum("points", default=0),
    "farkles": Count("pk", filter=Q(outcome="farkle")),
    "best": Max("points", default=0),
}


@dataclass(frozen=True)
class Tally:
    count: int = 0
    total: int = 0
    farkles: int = 0
    best: int = 0

    def __add__(self, other: "Tally") -> "Tally":
        count, total = self.count + other.count, self.total + other.total
        return Tally(count, total, self.farkles + other.farkles, max(self.best, other.best))

    @property
    def points_a_turn(self) -> int:
        return round(self.total / self.count) if self.count else 0

    @property
    def farkle_rate(self) -> float:
        return self.farkles / self.count if self.count else 0.0


def played_turns() -> QuerySet[Turn]:
    """Return the turns that their own player ended: none skipped, timed out or stood in for."""
    own = Q(by=By.PERSON) | Q(by=By.BOT, player__seat__bot__gt="")
    return Turn.objects.filter(own, outcome__in=OWN_OUTCOMES)


def tally(turns: QuerySet[Turn]) -> Tally:
    return Tally(**turns.aggregate(**_FIGURES))


def tallies(turns: QuerySet[Turn], by: str) -> dict[int, Tally]:
    rows = turns.values(by).annotate(**_FIGURES).values_list(by, *_FIGURES)
    return {key: Tally(*figures) for key, *figures in rows}
