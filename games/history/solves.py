"""Keeping the solver to the rules that somebody still waits for."""

from django.db.models import Exists, OuterRef

from games.common import odds
from games.common.background import Background
from games.models import Game, StoredReview
from games.rules.ruleset import Ruleset, read_rules


def tend_solves() -> None:
    odds.library().tend(_awaited)


def _awaited() -> list[Ruleset]:
    """The rules of games in play, and of finished games whose review is yet to be made."""
    reviews = StoredReview.objects.filter(accuracies__isnull=False, version=StoredReview.VERSION)
    made = reviews.filter(game=OuterRef("pk"), as_of__gte=OuterRef("finished"))
    games = Game.objects.filter(~Exists(made))
    return [read_rules(rules) for rules in games.values_list("rules", flat=True).distinct()]


tender = Background(tend_solves)
