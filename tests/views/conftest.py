import pytest
from django.core.cache import cache

from games import broadcast
from games.numbers import separated_by
from games.strategy.library import Library
from tests.scripted import now


@pytest.fixture(autouse=True)
def site(db, script):
    """Each test has a database and a script, and leaves no visitor's number format behind."""
    with separated_by(","):
        yield


@pytest.fixture(autouse=True)
def solves(monkeypatch):
    """The rules that the solver was asked for. It solves none of them."""
    asked = []
    monkeypatch.setattr(Library, "request", lambda _library, rules: asked.append(rules))
    return asked


@pytest.fixture
def pushes(monkeypatch):
    """Each (group, event) sent to sockets. Most are sent on commit."""
    sent = []
    monkeypatch.setattr(broadcast, "_send", lambda group, event: sent.append((group, event)))
    return sent


@pytest.fixture
def limits(settings, script):
    """Rate limits on, with the clock at the start of every limit's window."""
    settings.RATE_LIMITS = True
    cache.clear()
    script.advance(3601 - now().timestamp() % 3600)
