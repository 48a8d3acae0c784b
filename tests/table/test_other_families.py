"""Other families' settings at the table and on the pad."""

import random
from itertools import islice

import pytest

from games.rules import Ruleset
from games.rules.state import new_game
from games.table.presenters.pad import present_pad
from games.table.services import play
from games.table.services.stand_ins import STAND_IN
from tests.rules.table import own
from tests.strategy.play import play_out
from tests.support import refused, room_of, rules_form, start
from tests.table.random_games import random_rules


@pytest.fixture
def table(seated, script):
    def begin(real_dice="", **settings):
        ada, bo = seated("Ada", "Bo", real_dice=real_dice)
        ada.does("rules", **rules_form(opening=0, **settings))
        start(script, ada)
        return ada, bo

    return begin


def entered(scorer, *turns):
    return [scorer.move("enter", points=points) for points in turns][-1]


def test_undo_gives_back_what_a_bump_took(table):
    ada, _ = table("on", bump="last_bank")
    assert entered(ada, 500, 200, 300, 600)["scores"] == [500, 800]
    assert room_of(ada).game.turns.get(number=4).bumps == [[0, 800, 500]]
    assert ada.move("undo")["scores"] == [800, 200]
    assert entered(ada, 650)["scores"] == [800, 850]
    assert not room_of(ada).game.turns.filter(bumps__isnull=False)


def test_undo_gives_back_a_cancelled_bank(table):
    ada, _ = table("on", third_farkle_cancels=True)
    assert entered(ada, 500, 50, 0, 50, 0, 50, 0)["scores"] == [0, 150]
    turn = room_of(ada).game.turns.get(number=7)
    assert (turn.points, turn.score) == (-500, 0)
    assert ada.move("undo")["scores"] == [500, 150]


def test_the_pad_says_why_350_cannot_be_banked(table):
    ada, _ = table("on", round_bank=True)
    refused(ada, "move", 409, "350 ends in 50", do="enter", points="350")


def test_undo_reopens_the_last_of_the_rounds(table):
    ada, _ = table("on", finish="rounds", rounds=1)
    assert entered(ada, 500, 50)["winner"] == 0
    ada.move("undo")
    assert entered(ada, 550)["winner"] == 1


def test_the_pad_adds_up_only_what_the_dice_can_show():
    pad = present_pad(
        new_game(Ruleset(dice=5, nothing_scores=500, combinations=own(aaabb=1500)), 1)
    )
    names = [row.name for row in pad.others]
    assert names == ["Low straight", "High straight", "Full house", "Nothing scores"]
    assert max(len(faces) for faces, _points in pad.kinds) == 5


@pytest.mark.parametrize(
    ("rules", "banked"),
    [
        ({"round_bank": True}, 100),
        ({"keep_all": True}, 150),
        ({"round_bank": True, "keep_all": True}, 0),
    ],
)
def test_the_timer_banks_the_best_keep_that_is_allowed_or_skips(table, script, rules, banked):
    ada, _ = table(**rules)
    script.will_roll("152236")
    play.time_out(code=ada.code, version=ada.move("roll")["version"])
    assert (ada.state()["scores"], ada.state()["to_move"]) == ([banked, 0], 1)


@pytest.mark.parametrize("seed", range(8))
def test_a_stand_in_plays_any_rules_to_the_end(seed):
    rng = random.Random(seed)
    state = new_game(random_rules(rng), 2, [0, 450])
    moves = islice(play_out(state, [STAND_IN] * 2, None, rng), 2000)
    assert any(after.over for _move, after in moves)
