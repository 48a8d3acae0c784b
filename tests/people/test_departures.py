"""Deleting and merging go a room at a time, and finish by themselves."""

import pytest

from games.models import Game, Person, Room
from games.people.services import departures, erasing, merging
from tests.support import device_link, games_of, person_id, play_out, sees
from tests.visitor import Visitor

ROOMS = 4


@pytest.fixture
def ada(seated, script, monkeypatch):
    """Someone who has played Bo in several rooms, and alone in one."""
    monkeypatch.setattr(departures, "PAUSE", 0)
    ada, bo = Visitor(), Visitor()
    for _ in range(ROOMS):
        bo.code = ada.create_room("Ada", preset="tavern").code
        play_out(script, ada, bo.join("Bo"))
    ada.create_room("Ada", preset="tavern")
    for _ in range(erasing.GAMES_IN_A_STEP + 1):
        play_out(script, ada)
    ada.rival = bo
    return ada


def crashing_at_the_third(step, monkeypatch, module):
    calls = iter([getattr(module, step)] * 2)
    monkeypatch.setattr(module, step, lambda *args: next(calls)(*args))


def test_a_deletion_that_is_cut_short_is_finished_unaided(ada, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        crashing_at_the_third("erase_from_room", patch, erasing)
        departures.delete(person=Person.objects.get(name="Ada"))
    assert person_id(ada) is None
    assert games_of(ada.rival) == [["Ada", "Bo"]] * ROOMS
    departures.finish()
    assert games_of(ada.rival) == [["Former player", "Bo"]] * ROOMS
    assert (Person.objects.count(), Room.objects.count(), Game.objects.count()) == (1, ROOMS, ROOMS)


def test_a_merge_that_is_cut_short_is_finished_even_after_another(ada, seated, monkeypatch):
    before = games_of(ada)
    second, third = (Person.objects.get(pk=person_id(*seated(name))) for name in ("Two", "Three"))
    with monkeypatch.context() as patch, pytest.raises(StopIteration):
        crashing_at_the_third("pass_on_room", patch, merging)
        departures.merge(guest=Person.objects.get(name="Ada"), person=second)
    departures.merge(guest=second, person=third)
    departures.finish()
    assert (person_id(ada), games_of(ada)) == (third.pk, before)
    assert third.rooms.count() == ROOMS + 3


def test_a_request_leaves_a_long_merge_to_the_background_and_says_so(ada, seated, monkeypatch):
    monkeypatch.setattr(departures, "STEPS_IN_A_REQUEST", 2)
    ada.client.post(device_link(*seated("Other")))
    ada.me("merge")
    assert "will be yours in a minute or two" in sees(ada, "/me/")
