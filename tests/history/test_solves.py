"""Which games keep the solver at work."""

import pytest

from games.history import services as reviews
from games.history.solves import tend_solves
from games.models import Room, StoredReview
from games.people.services.departures import delete
from tests.history.games import new_room, play, start

HOUSE = {"preset": "tavern", "target": 550}


@pytest.fixture
def awaited(library, monkeypatch):
    """The targets that the solver is told to go on with."""
    told = []
    monkeypatch.setattr(library, "request", lambda rules: True)
    monkeypatch.setattr(library, "tend", lambda awaited: told.append(awaited()))
    return lambda: tend_solves() or [rules.target for rules in told.pop()]


def test_a_game_in_play_waits_until_its_room_is_deleted(people, awaited):
    room = new_room(people[0], rules=HOUSE, hints=True)
    assert awaited() == [550]  # for its rules of thumb
    start(room)
    assert awaited() == [550]
    delete(person=people[0])
    assert awaited() == []


def test_rules_chosen_since_the_last_game_wait_too(people, awaited):
    play(new_room(people[0], rules=HOUSE))
    Room.objects.update(rules=HOUSE | {"target": 600})
    assert awaited() == [550, 600]


def test_a_finished_game_waits_only_for_its_review(people, awaited):
    game = play(new_room(*people[:2], rules=HOUSE))
    assert awaited() == [550]
    reviews.ask_for_review(game=game, asker="Ada")
    assert awaited() == [550]
    StoredReview.objects.update(accuracies=[1, 1], version=StoredReview.VERSION)
    assert awaited() == []
    StoredReview.objects.update(version=0)
    assert awaited() == [550]
