"""Keeping the solver to the rules that somebody still waits for."""

from django.db.models import Exists, F, OuterRef, Q

from games.common import odds
from games.common.background import Background
from games.history.selectors.reviews import current_reviews
from games.models import Game, Room
from games.rules.ruleset import Ruleset, read_rules


def tend_solves() -> None:
    odds.library().tend(_awaited)


def _awaited() -> list[Ruleset]:
    """The rules of games in play or yet to be reviewed, and a room's new ones, for its card."""
    games = Game.objects.exclude(Exists(current_reviews().filter(game=OuterRef("pk"))))
    lobbies = Room.objects.filter(Q(game=None) | ~Q(game__rules=F("rules")))
    both = (rows.values_list("rules", flat=True).distinct() for rows in (games, lobbies))
    return [read_rules(rules) for rows in both for rules in rows]


tender = Background(tend_solves)
