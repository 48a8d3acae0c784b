"""Reviews are made once, away from requests, whatever happens to the processes."""

import threading
from unittest.mock import Mock

import pytest
from django.core.cache import cache

from games import clock
from games.history import services as reviews
from games.history.selectors.reviews import review_of
from games.history.selectors.statistics import statistics_of
from games.models import By, Game, StoredReview
from games.rules.moves import Move, read_move
from games.table.services.record import record_move, take_back
from games.web.background import Background
from games.web.limits import Limit
from games.worker import WorkerFailed
from tests.history.games import new_room, play, words
from tests.servers import PATIENCE


@pytest.fixture
def game(people, script):
    return play(new_room(*people[:2]))


@pytest.fixture
def analyse(library, monkeypatch):
    monkeypatch.setattr(library, "review", Mock(side_effect=library.review))
    return library.review


def ask(game):
    return reviews.ask_for_review(game=game, asker="here")


def test_a_page_only_queues_its_review_which_is_then_made_once(game, analyse, client):
    path = game.get_absolute_url()
    for _visit in range(2):
        page = client.get(path)
        assert "The analysis is being worked out" in page.text
        assert '<noscript><meta http-equiv="refresh"' in page.text
    assert client.get(f"{path}review.json").json()["pending"]
    assert not analyse.called
    for _visit in range(2):
        reviews.work_through_queue()
        assert "refresh" not in client.get(path).text
    assert client.get(f"{path}review.json").json() == {"pending": ""}
    assert analyse.call_count == 1


def test_a_stored_review_reads_back_as_it_was_made(game, library):
    ask(game)
    reviews.work_through_queue()
    played = [read_move(move.data) for move in game.record]
    assert review_of(game) == library.review(game.ruleset, 2, played)


def test_a_claim_shuts_others_out_until_its_lease_ends(game, library, script):
    ask(game)
    assert reviews.claim()
    assert (ask(game), reviews.claim()) == ("queued", None)
    script.advance(120)
    reviews.work_through_queue()
    assert ask(game) == "ready"


def test_the_queue_is_bounded(people, game, library, monkeypatch):
    monkeypatch.setattr(reviews, "MOST_QUEUED", 1)
    second = play(game.room, seed=1)
    assert (ask(game), ask(second)) == ("queued", "busy")
    reviews.work_through_queue()
    assert (ask(game), ask(second)) == ("ready", "queued")


def test_a_failure_is_reported_and_tried_again_later(game, analyse, script, client, caplog):
    working, analyse.side_effect = analyse.side_effect, WorkerFailed
    ask(game)
    reviews.work_through_queue()
    assert "could not be reviewed" in caplog.text
    assert "The analysis failed" in client.get(game.get_absolute_url()).text
    reviews.ask_for_reviews(games=[game], asker="here")
    assert not reviews.claim()
    analyse.side_effect = working
    script.advance(reviews.RETRY_AFTER.total_seconds())
    ask(game)
    reviews.work_through_queue()
    assert ask(game) == "ready"


@pytest.mark.parametrize("made", [True, False])
def test_a_game_reopened_by_undo_is_reviewed_afresh(people, library, reviewed, made):
    game = play(new_room(*people[:2], real_dice=True))
    winner = game.state.winner
    ask(game)
    if made:
        reviews.work_through_queue()
    take_back(game, game.move_count)
    reviews.work_through_queue()
    assert "Chance of winning" not in reviewed(game.get_absolute_url()).text
    for points in (0, 4000):
        record_move(game, Move("enter", points=points), By.PERSON)
    assert "Turning point" in reviewed(game.get_absolute_url()).text
    assert review_of(Game.objects.get()).moves[-1].chances[winner] == 0


@pytest.mark.parametrize("page", ["game", "statistics"])
def test_a_review_by_another_version_is_never_read_and_is_made_again(
    people, game, analyse, ada, monkeypatch, page
):
    ask(game)
    reviews.work_through_queue()
    made, accuracies = review_of(game), statistics_of(people[0].pk).accuracies
    assert made and accuracies
    monkeypatch.setattr(StoredReview, "VERSION", StoredReview.VERSION + 1)
    assert (review_of(game), statistics_of(people[0].pk).accuracies) == (None, [])
    for _visit in range(2):
        ada.get(game.get_absolute_url() if page == "game" else "/games/statistics/")
        reviews.work_through_queue()
    assert (review_of(game), statistics_of(people[0].pk).accuracies) == (made, accuracies)
    assert analyse.call_count == 2


def test_new_rules_spend_the_limit_once_and_hold_up_no_other_review(
    people, game, library, client, monkeypatch, settings
):
    settings.RATE_LIMITS = True
    cache.clear()
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)  # so that no new hour renews the limit
    monkeypatch.setattr(Limit.SOLVES, "most", 1)
    monkeypatch.setattr(library, "request", Mock(return_value=True))
    first, second = (
        play(new_room(*people, rules={"preset": "tavern", "target": target}))
        for target in (500, 550)
    )
    for _visit in range(3):
        assert "are being solved" in words(client.get(first.get_absolute_url()))
    assert "Too many new house rules" in words(client.get(second.get_absolute_url()))
    assert {call.args[0] for call in library.request.mock_calls} == {first.ruleset}
    ask(game)
    reviews.work_through_queue()
    assert (ask(game), ask(first)) == ("ready", "solving")
    library.solve(first.ruleset)
    assert ask(first) == "queued"
    assert StoredReview.objects.count() == 2


def test_work_that_is_asked_for_while_it_runs_is_done_once_more_and_survives_failing():
    began, go_on = threading.Semaphore(0), threading.Semaphore(0)
    threads = []

    def work():
        threads.append(threading.current_thread())
        began.release()
        go_on.acquire(timeout=PATIENCE)
        raise WorkerFailed

    background = Background(work)
    background.wake()
    began.acquire(timeout=PATIENCE)
    background.wake()
    background.wake()
    go_on.release(3)
    threads[0].join(PATIENCE)
    assert threads == [threads[0]] * 2 != [threading.current_thread()] * 2
