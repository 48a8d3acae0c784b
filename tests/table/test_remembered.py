"""A room that is remembered from its last move is the room that the database holds."""

import random
from contextlib import suppress

import pytest
from django.db.models import F

from games.common.refusals import Refused, Stale
from games.common.room_lookup import rooms
from games.models import Room
from games.table.services import play, remembered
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
