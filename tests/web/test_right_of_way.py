"""Long work waits for the sockets' thread, but never for long, and never with a lock in hand."""

import threading

import pytest
from django.db import transaction

from games.models import Room
from games.web import right_of_way
from games.web.right_of_way import between_moves, going_first, querying_between_moves
from tests.history.games import client_of, new_people, new_room


@pytest.fixture
def waits(monkeypatch):
    noted = []
    monkeypatch.setattr(right_of_way._clear, "wait", noted.append)
    return noted


def test_work_waits_until_the_last_move_is_made(monkeypatch):
    monkeypatch.setattr(right_of_way, "LONGEST_WAIT", 60)
    done = []
    work = threading.Thread(target=lambda: done.extend(between_moves("ab")))
    with going_first():
        with going_first():
            work.start()
        work.join(0.05)
        assert done == []
    work.join()
    assert done == ["a", "b"]


def test_moves_without_end_still_let_work_through():
    with going_first():
        assert list(between_moves("ab")) == ["a", "b"]


def test_a_query_waits_for_a_move_unless_it_may_hold_a_lock(transactional_db, waits):
    with querying_between_moves():
        Room.objects.count()
        assert waits == []
        with going_first():
            Room.objects.count()
            assert waits == [right_of_way.LONGEST_WAIT]
        with transaction.atomic(), going_first():
            Room.objects.count()
    assert len(waits) == 1


@pytest.mark.parametrize("page", ["room", "statistics"])
def test_a_heavy_page_waits_for_a_move(transactional_db, waits, page):
    (ada,) = new_people("Ada")
    path = {"room": new_room(ada).get_absolute_url(), "statistics": "/games/statistics/"}[page]
    client = client_of(ada)
    with going_first():
        assert client.get(path).status_code == 200
    assert waits
