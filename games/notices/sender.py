"""Emptying the outbox, on threads that no move waits for.

If a process dies just after a post, the notice is sent again. A browser shows only the later one.
"""

import logging
import threading
from collections.abc import Callable

from django.db import connections

from games.language.readers import Reader
from games.notices.presenters import present_message
from games.notices.selectors import life_left
from games.notices.services import outbox
from games.notices.services.subscriptions import push_key

MOST_AT_ONCE = 8  # so that a push service which hangs holds up no other

logger = logging.getLogger(__name__)
_places = threading.BoundedSemaphore(MOST_AT_ONCE)


def wake() -> None:
    if _places.acquire(blocking=False):
        threading.Thread(target=_run, daemon=True).start()


def send_due(before_posting: Callable[[], None] = lambda: None) -> None:
    outbox.queue_warnings()
    while notice := outbox.claim():
        from games.notices import push  # Its libraries would slow every start, and few sites send.

        to, key, life = notice.subscription, push_key(), life_left(notice)
        with Reader(to.language, to.locale).reading():
            message = present_message(notice)
        before_posting()
        answer = push.post(to, message.as_json, key=key, life=life)
        if answer.gone:
            outbox.end_subscription(notice)
        elif answer.try_again:
            outbox.retry(notice, answer.not_before)
        else:
            outbox.finish(notice)


def _run() -> None:
    try:
        send_due(_make_way)
    except Exception:
        logger.exception("Sending notices failed, and is tried again.")
    finally:
        connections.close_all()
        _places.release()


def _make_way() -> None:
    """While this thread waits, another has its connection to the database, and the next notice."""
    connections.close_all()
    wake()
