from contextlib import suppress

from games.common import odds
from games.common.limits import Limit
from games.common.refusals import TooMany
from games.rules.ruleset import Ruleset


def ask_for_table(*, rules: Ruleset, asker: str) -> None:
    """Only while the solver is idle, which keeps its queue for the games in play."""
    if not odds.library().table(rules) and not odds.library().solving:
        with suppress(TooMany):
            Limit.SOLVES.spend(asker)
            odds.library().request(rules)
