"""Seeded games under random settings: what is stored always agrees with a replay of the moves."""

import random
from contextlib import suppress

import pytest

from games.models import Room
from games.web.refusals import Refused
from tests.table.random_games import (
    begin,
    check_against_replay,
    something_happens,
)


@pytest.mark.parametrize("seed", range(12))
def test_the_snapshot_the_turns_and_the_dice_equal_the_replay(seed):
    rng = random.Random(seed)
    begin(rng, real_dice=seed % 4 == 0)
    for step in range(1000):
        room = Room.objects.select_related("game").get()
        if step % 10 == 0 or not room.playing:
            check_against_replay(room.game)
        if not room.playing:
            break
        with suppress(Refused):
            something_happens(rng, room)
    assert room.game.finished
