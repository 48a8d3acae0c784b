"""Games are reviewed though nobody asks."""

import asyncio
import sqlite3
from contextlib import closing, suppress
from unittest.mock import Mock

import pytest
from asgiref.sync import async_to_sync
from django.core.cache import cache

from games.history import services as reviews
from games.history.selectors.reviews import current_reviews
from games.live import waking
from games.models import StoredReview
from games.signals import game_finished
from games.strategy.library import Library
from games.web.limits import Limit
from games.worker import WorkerFailed
from tenk_site.environment import SQLITE_FILE
from tests.history.games import new_room, play
from tests.live.client import Browser, until
from tests.servers import Server


@pytest.fixture(autouse=True)
def unasked(settings, script):
    settings.REVIEW_UNASKED = True


def reviewed_games():
    return [stored.game for stored in current_reviews().order_by("pk")]


def test_the_backlog_is_worked_off_latest_first_after_whatever_was_asked_for(people, library):
    room = new_room(*people[:2])
    oldest, older, latest = (play(room, seed) for seed in range(3))
    play(room, moves=3)
    reviews.ask_for_review(game=oldest, asker="here")
    reviews.work_through_queue()
    assert reviewed_games() == [oldest, latest, older]


def test_reviews_of_an_earlier_version_are_made_again(people, library, monkeypatch):
    game = play(new_room(*people[:2]))
    reviews.work_through_queue()
    monkeypatch.setattr(StoredReview, "VERSION", StoredReview.VERSION + 1)
    reviews.work_through_queue()
    assert reviewed_games() == [game]


def test_the_operator_can_leave_reviews_until_they_are_asked_for(people, library, settings):
    settings.REVIEW_UNASKED = False
    play(new_room(*people[:2]))
    reviews.work_through_queue()
    assert not StoredReview.objects.exists()


def test_a_review_that_fails_is_left_for_a_day(people, library, monkeypatch, script):
    monkeypatch.setattr(library, "review", Mock(side_effect=WorkerFailed))
    play(new_room(*people[:2]))
    for hours, tries in (0, 1), (23, 1), (2, 2):
        script.advance(3600 * hours)
        reviews.work_through_queue()
        assert library.review.call_count == tries


def test_house_rules_wait_for_an_idle_solver_and_keep_to_its_limit(
    people, library, monkeypatch, settings, script
):
    settings.RATE_LIMITS = True
    cache.clear()
    monkeypatch.setattr(Limit.SOLVES, "most", 1)
    monkeypatch.setattr(library, "request", Mock(return_value=True))
    plain, _older, latest = (
        play(new_room(*people, rules={"preset": "tavern", "target": target}))
        for target in (4000, 550, 500)
    )
    with script.clock_stopped():
        for solving, requests in (True, 0), (False, 1), (False, 1):
            monkeypatch.setattr(Library, "solving", solving)
            reviews.work_through_queue()
            assert library.request.call_count == requests
    assert (reviewed_games(), library.request.call_args.args) == ([plain], (latest.ruleset,))
    library.solve(latest.ruleset)
    reviews.work_through_queue()
    assert reviewed_games() == [plain, latest]


def test_a_server_reviews_a_game_as_it_ends_and_the_backlog_as_it_starts(tmp_path):
    def reviews_made():
        with closing(sqlite3.connect(tmp_path / SQLITE_FILE)) as database:
            return database.execute("SELECT COUNT(packed) FROM games_storedreview").fetchone()[0]

    with Server(tmp_path) as server, Browser(server) as ada:
        ada.host("Ada").does("start").does("end")
    with Server(tmp_path, env={"TENK_REVIEW_UNASKED": "on"}) as server, Browser(server) as bo:
        until(lambda: reviews_made() == 1)
        bo.host("Bo").does("start").does("end")
        until(lambda: reviews_made() == 2)


def test_the_reviewer_is_woken_as_soon_as_a_games_end_is_saved(people, saved, monkeypatch):
    wake = Mock()
    monkeypatch.setattr(waking, "wake_reviewer", wake)
    monkeypatch.setattr(game_finished, "receivers", [])

    async def begin():
        asyncio.get_running_loop().call_soon(asyncio.current_task().cancel)
        with suppress(asyncio.CancelledError):
            await waking.run_reviewer()

    async_to_sync(begin)()
    with saved():
        play(new_room(*people[:2]))
        assert wake.call_count == 1
    assert wake.call_count == 2
