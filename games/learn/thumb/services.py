"""Working out the card for a set of rules. House rules can take seconds, so they queue."""

import threading
from concurrent.futures import Future, wait
from functools import partial

from cachetools import LRUCache

from games.rules.ruleset import Ruleset, preset_of
from games.strategy.thumb import Derived, derive
from games.web.limits import Limit
from games.web.long_work import MOST_SECONDS, NICENESS, in_worker
from games.web.refusals import Busy
from games.worker import JobQueue, Worker

MOST_QUEUED = 8
SECONDS_WAITED = 4  # by the first in the queue, whose card is then usually done

_new_worker = partial(Worker, niceness=NICENESS, seconds=MOST_SECONDS)
_queue = JobQueue(derive, most=MOST_QUEUED, new_worker=_new_worker)
_cards: LRUCache[Ruleset, Future[Derived]] = LRUCache(256)
_lock = threading.Lock()


def ask_for_card(*, rules: Ruleset, asker: str) -> Derived | None:
    """Return the card, or None while it is being worked out. Raises `Busy` at a full queue."""
    if preset_of(rules):
        return in_worker(derive, rules)
    is_first = False
    with _lock:
        card = _cards.get(rules)
        if not card or (card.done() and card.exception()):
            Limit.SOLVES.check(("cards", asker))
            is_first = not _queue.queued()
            if not (card := _queue.add(rules)):
                raise Busy
            _cards[rules] = card
            Limit.SOLVES.spend(("cards", asker))
    wait([card], SECONDS_WAITED if is_first else 0)
    return card.result() if card.done() and not card.exception() else None
