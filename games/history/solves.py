"""Keeping the solver to the rules that somebody still waits for."""

from collections.abc import Iterable
from contextlib import suppress

from django.db.models import Exists, F, OuterRef, Q

from games.history.selectors.reviews import current_reviews
from games.models import Game, Room
from games.rules.ruleset import Ruleset, read_rules
from games.table import odds
from games.web.background import Background
from games.web.limits import Limit
from games.web.refusals import TooMany


def solve_when_idle(*, wanted: Iterable[Ruleset], asker: str) -> None:
    """Ask for one of these rules, if the solver is idle. Its queue is for the games in play."""
    library = odds.library()
    if not library.solving:
        with suppress(TooMany):
            Limit.SOLVES.check(asker)
            if any(library.request(rules) for rules in wanted if not library.table(rules)):
                Limit.SOLVES.spend(asker)


def tend_solves() -> None:
    odds.library().tend(_awaited)


def _awaited() -> list[Ruleset]:
    """List the rules of games in play or yet to be reviewed, and each room's next."""
    games = Game.objects.exclude(Exists(current_reviews().filter(game=OuterRef("pk"))))
    games = games.exclude(source=Game.Source.RESULT)
    lobbies = Room.objects.filter(Q(game=None) | ~Q(game__rules=F("rules")))
    both = (rows.values_list("rules", flat=True).distinct() for rows in (games, lobbies))
    return [read_rules(rules) for rows in both for rules in rows]


tender = Background(tend_solves)
