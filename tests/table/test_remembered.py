"""A room that is remembered from its last move is the room that the database holds."""

import gc
import random
import weakref
from contextlib import suppress

import pytest
from django.db.models import F

from games.access.room_lookup import made_whole, rooms
from games.models import Game, Room
from games.table.services import play, remembered
from games.web.refusals import Refused, Stale
from tests.table.test_whole_games import begin, something_happens


def as_read(room):
    rows = [room, room.game, *room.game.lineup, *(player.seat for player in room.game.lineup)]
    return [[getattr(row, field.attname) for field in row._meta.concrete_fields] for row in rows]


@pytest.mark.parametrize("seed", range(2, 6))
def test_whatever_happens_it_equals_the_room_at_that_version(seed, saved):
    rng, compared = random.Random(seed), 0
    begin(rng, real_dice=False)
    for _ in range(60):
        room = rooms().get()
        if (recalled := remembered.take(room.code)) and recalled.version == room.version:
            assert as_read(recalled) == as_read(room)
            remembered.keep(recalled)
            compared += 1
        if room.playing:
            with suppress(Refused), saved():
                something_happens(rng, room)
    assert compared


def test_it_is_not_used_once_another_process_has_moved(playing, saved):
    ada, _ = playing("Ada", "Bo")
    with saved():
        seen = ada.move("skip")["version"]
    Room.objects.update(version=F("version") + 1, turn_version=F("version") + 1)
    with pytest.raises(Stale):
        play.time_out(code=ada.code, version=seen)


def test_a_second_socket_asks_only_for_the_version(playing, django_assert_num_queries):
    ada, bo = playing("Ada", "Bo")
    remembered.recall(ada.code)
    with django_assert_num_queries(1):
        assert len(made_whole(remembered.recall(ada.code)).roster) == 2
    bo.join("Cy")
    assert len(remembered.recall(ada.code).roster) == 3


def test_a_room_with_a_countdown_is_read_afresh(seated):
    (ada,) = seated("Ada")
    ada.does("bot", strength="easy")
    ada.does("start")
    remembered.recall(ada.code)
    Game.objects.update(time_left=7)
    assert remembered.recall(ada.code).game.time_left == 7


def test_a_moves_copy_is_freed_without_the_collector(playing):
    """Or such copies pile up until a pause for garbage holds up every room."""
    ada, _bo = playing("Ada", "Bo")
    remembered.recall(ada.code)
    gc.disable()
    try:
        copy = weakref.ref(remembered.take(ada.code))
        assert copy() is None
    finally:
        gc.enable()
