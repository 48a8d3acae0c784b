import pytest

from games.book.imports import storing, sweeping
from tests.fixtures import site, solves

__all__ = ["site", "solves"]


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    """Nobody else wants this database, and no thread could see it."""
    monkeypatch.setattr(storing, "PAUSE", 0)
    monkeypatch.setattr(sweeping, "resume", sweeping.sweep)


@pytest.fixture
def ada(seated):
    """The host of a room with no games."""
    return seated("Ada")[0]
