import pytest

from games.rules import PRESETS, Ruleset
from games.strategy.preview import preview
from tests.strategy.tables import shipped


def test_classic_at_a_glance():
    found = preview(PRESETS["classic"])
    assert found.farkle == pytest.approx(
        [4 / 6, 16 / 36, 60 / 216, 204 / 1296, 600 / 7776, 1080 / 46656]
    )
    assert (found.on_board, found.turns) == (pytest.approx(0.324679, abs=1e-6), 16)


def test_it_follows_the_dice_the_opening_and_the_rounds():
    found = preview(Ruleset(dice=5, nothing_scores=500, opening=0, finish="rounds", rounds=7))
    assert (len(found.farkle), found.farkle[-1], found.on_board, found.turns) == (5, 0, 1, 7)


@pytest.mark.parametrize("preset", sorted(set(PRESETS) - {"ten_rounds"}))
def test_its_turns_are_near_what_the_solver_finds(preset):
    assert preview(PRESETS[preset]).turns == pytest.approx(shipped(preset).turns[0], rel=0.1)
