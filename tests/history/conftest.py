import pytest

from games.common import odds
from games.history import services as reviews
from games.strategy.library import Library
from games.strategy.review import review
from tests.history.games import client_of, new_people


@pytest.fixture
def people(db):
    return new_people("Ada", "Bo", "Cy")


@pytest.fixture
def ada(people):
    """The browser of the first of them."""
    return client_of(people[0])


@pytest.fixture
def library(monkeypatch, tmp_path):
    """One that reviews in this process, which saves starting a worker for every game."""
    shelf = Library(tmp_path / "tables")
    monkeypatch.setattr(
        shelf, "review", lambda rules, *game: review(rules, *game, shelf.table(rules))
    )
    monkeypatch.setattr(odds, "library", lambda: shelf)
    return shelf


@pytest.fixture
def reviewed(client, library):
    """A game's page as a stranger sees it, once the queue has been worked through."""

    def page(path):
        client.get(path)
        reviews.work_through_queue()
        return client.get(path)

    return page
