import os
from contextlib import contextmanager

import pytest
from django.test import override_settings

from games.language.readers import Reader
from games.signals import happened
from games.strategy.library import Library
from games.strategy.review import review
from games.table import odds
from tests import undefined
from tests.scripted import Script
from tests.visitor import Visitor


@pytest.fixture(scope="session", autouse=True)
def undefined_notes(tmp_path_factory):
    """Named before any server starts, so that each inherits it."""
    path = tmp_path_factory.mktemp("undefined") / "notes"
    path.touch()
    os.environ[undefined.NOTES] = str(path)


@pytest.fixture(scope="session", autouse=True)
def long_work_in_place():
    """For the site in this process. A server that a test starts has the real worker."""
    with override_settings(LONG_WORK="tests.long_work.in_place"):
        yield


@pytest.fixture(autouse=True)
def no_undefined_variable():
    yield
    undefined.check()


@pytest.fixture(autouse=True)
def in_english():
    """A request leaves its language on the thread, which here is the next test's too."""
    with Reader("en", "en").reading():
        yield


def pytest_itemcollected(item):
    # tests/cluster runs the tests with this mark again, on PostgreSQL.
    fixtures = getattr(item, "fixturenames", ())
    if {"db", "transactional_db"} & {*fixtures} or item.get_closest_marker("django_db"):
        item.add_marker("database")


@pytest.fixture
def script(settings, tmp_path):
    """Scripted dice and clock, for the site in this process."""
    settings.DATA_DIR = tmp_path
    settings.DICE = "tests.scripted"
    settings.CLOCK = "tests.scripted.now"
    return Script(tmp_path)


@pytest.fixture
def library(monkeypatch, tmp_path):
    """A library that reviews in this process, which saves a worker for every game."""
    shelf = Library(tmp_path / "tables")

    def review_here(rules, players, moves, starts=()):
        return review(rules, players, moves, shelf.table(rules), starts)

    monkeypatch.setattr(shelf, "review", review_here)
    monkeypatch.setattr(odds, "library", lambda: shelf)
    return shelf


@pytest.fixture
def seated(db, script):
    """`ada, bo = seated("Ada", "Bo")`: a lobby that the first of them hosts."""

    def seat(*names, preset="classic", **fields):
        host = Visitor().create_room(names[0], preset=preset, **fields)
        return [host, *(Visitor(host.code).join(name) for name in names[1:])]

    return seat


@pytest.fixture
def playing(seated, script):
    """The same, with the game started and the first of them to roll."""

    def start(*names, **fields):
        visitors = seated(*names, **fields)
        if len(names) > 1:
            script.will_roll("6" + "1" * (len(names) - 1))
        visitors[0].does("start")
        return visitors

    return start


@pytest.fixture
def saved(django_capture_on_commit_callbacks):
    """`with saved() as events:` commits as the block ends, and lists what the services then say."""

    @contextmanager
    def committing():
        events = []

        def note(event, **_signal):
            events.append(event)

        happened.connect(note)
        with django_capture_on_commit_callbacks(execute=True):
            yield events
        happened.disconnect(note)

    return committing
