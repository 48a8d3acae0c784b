import random

import pytest

from games.rules import PRESETS
from games.rules.engine import play
from games.rules.moves import Move
from games.rules.state import new_game
from games.strategy.bots import STRENGTHS, bot_move
from tests.strategy.play import final, position
from tests.strategy.tables import shipped

CLASSIC = PRESETS["classic"]


def move(strength, state, preset="classic"):
    return bot_move(strength, state, preset and shipped(preset), random.Random(1))


@pytest.mark.parametrize("strength", STRENGTHS)
class TestEveryBot:
    def test_rolls_on_rather_than_bank_a_losing_score(self, strength):
        for scores in (8000, 10_000), (8000, 3000, 10_000):
            state = position(CLASSIC, *scores, dice=[1, 2], points=1900, closer=len(scores) - 1)
            assert move(strength, state) == Move("roll", (1,))

    def test_banks_a_win_even_with_hot_dice(self, strength):
        state = position(CLASSIC, 9950, 10_000, dice=[1], closer=1)
        assert move(strength, state) == Move("bank", (1,))
        state = position(PRESETS["basic"], 9900, 0, dice=[1])
        assert move(strength, state, "basic") == Move("bank", (1,))

    @pytest.mark.parametrize(
        ("preset", "last"), [("ten_rounds", {"round": 10}), ("basic", {"closing": "close"})]
    )
    def test_chases_the_leader_in_any_last_round(self, strength, preset, last):
        def with_points(points):
            state = position(
                PRESETS[preset], 5000, 3000, dice=[1, 2], points=points, to_move=1, **last
            )
            return move(strength, state, preset).do

        assert (with_points(1900), with_points(1950)) == ("roll", "bank")

    def test_pays_no_heed_to_the_target_in_a_game_of_rounds(self, strength):
        state = position(PRESETS["ten_rounds"], 12_000, 12_000, dice=[1, 2, 3, 3, 4, 6])
        assert move(strength, state, "ten_rounds") == Move("roll", (1,))

    def test_lands_on_an_exact_target(self, strength):
        state = position(PRESETS["perfect"], 9900, 0, dice=[1, 1, 5, 2, 3, 3])
        assert move(strength, state, "perfect") == Move("bank", (1,))


def test_the_easy_bot_keeps_all_that_scores_where_the_steady_one_keeps_dice_to_roll():
    state = position(CLASSIC, 1000, 1000, dice=[1, 5, 2, 3, 3, 6])
    assert move("easy", state) == Move("roll", (1, 5))
    assert move("steady", state) == Move("roll", (1,))


def test_the_perfect_bot_plays_steadily_until_its_table_is_solved():
    state = position(CLASSIC, 1000, 9500, dice=[1, 2, 3, 4], points=900)
    assert move("perfect", state).do == "roll"
    assert move("perfect", state, None) == move("steady", state) == Move("bank", (1,))


def test_the_easy_bot_can_be_beaten():
    rng, start = random.Random(1), new_game(CLASSIC, 2)
    wins = sum(final(start, ["easy", "steady"], None, rng).winner == 1 for _ in range(300))
    assert 160 < wins < 240


def test_an_unknown_strength_or_a_finished_game_is_refused():
    with pytest.raises(ValueError, match="easy, steady, perfect"):
        move("sly", new_game(CLASSIC, 2))
    with pytest.raises(ValueError, match="over"):
        move("easy", play(new_game(CLASSIC, 2), Move("end")))
