from datetime import UTC, datetime
from types import SimpleNamespace

import pytest
from django.core.cache import cache

from games.history.cache import memory
from games.strategy.library import Library

NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)


@pytest.fixture(autouse=True)
def site(db, script, monkeypatch):
    """A database, and a clock that only the script moves."""
    monkeypatch.setattr("tests.scripted.timezone", SimpleNamespace(now=lambda: NOON))
    memory.clear()  # Under that clock, every test's first room looks like the same one.


@pytest.fixture(autouse=True)
def solves(monkeypatch):
    """The rules that the solver was asked for. It solves none of them."""
    asked = []
    monkeypatch.setattr(Library, "request", lambda _library, rules: asked.append(rules))
    return asked


@pytest.fixture
def limits(settings):
    settings.RATE_LIMITS = True
    cache.clear()
