"""Keeping the solver to the rules that somebody still waits for."""

from django.db.models import Exists, OuterRef

from games.common import odds
from games.common.background import Background
from games.history.selectors.reviews import current_reviews
from games.models import Game
from games.rules.ruleset import Ruleset, read_rules


def tend_solves() -> None:
    odds.library().tend(_awaited)


def _awaited() -> list[Ruleset]:
    """The rules of games in play, and of finished games whose review is yet to be made."""
    games = Game.objects.exclude(Exists(current_reviews().filter(game=OuterRef("pk"))))
    return [read_rules(rules) for rules in games.values_list("rules", flat=True).distinct()]


tender = Background(tend_solves)
