"""Known values, in the shipped odds tables and reached by solving from nothing."""

from dataclasses import replace

import numpy as np
import pytest

from games.rules import PRESETS, Ruleset
from games.strategy import rolls
from games.strategy.points import points_per_turn
from games.strategy.rolls import hand
from games.strategy.solver import solve
from tests.strategy.tables import shipped, solved


def near(value):
    return pytest.approx(value, abs=1e-5)


@pytest.fixture(params=["shipped", pytest.param("solved afresh", marks=pytest.mark.slow)])
def table_of(request):
    return shipped if request.param == "shipped" else lambda preset: solved(PRESETS[preset])


def wins(table, score, other):
    return table.wins[score // 50, other // 50]


@pytest.mark.parametrize(
    ("preset", "points", "first_player_wins"),
    [("basic", 446.57144, 0.536953), ("classic", 688.97629, 0.528874)],
)
def test_points_a_turn_and_the_first_players_chance(table_of, preset, points, first_player_wins):
    assert points_per_turn(PRESETS[preset]) == near(points)
    assert table_of(preset).first_player_wins == near(first_player_wins)


@pytest.mark.slow
@pytest.mark.parametrize("preset", ["basic", "classic"])
def test_a_shipped_table_is_what_the_solver_makes(preset):
    np.testing.assert_allclose(shipped(preset).wins, solved(PRESETS[preset]).wins, atol=1e-6)


@pytest.mark.parametrize(
    ("preset", "points", "within"), [("zilch", 620.855, 5e-4), ("cinq_mille", 317.01946, 5e-6)]
)
def test_points_a_turn_in_other_families_games(preset, points, within):
    """Zilch's is Matt Busche's published figure, which counts the penalty."""
    assert points_per_turn(PRESETS[preset]) == pytest.approx(points, abs=within)


def test_the_first_player_is_behind_when_the_second_has_the_last_turn(table_of):
    equal_turns = Ruleset(finish="equal_turns", target=1500, opening=0)
    assert table_of("ten_rounds").first_player_wins == near(0.47721)
    assert solved(equal_turns).first_player_wins == near(0.45574)


def test_classic_positions(table_of):
    table = table_of("classic")
    assert wins(table, 5000, 5000) == near(0.543501)
    assert wins(table, 0, 5000) == near(0.102477)


def test_the_best_chance_of_getting_on_the_board(table_of):
    assert table_of("classic").chase[0, hand(6), 0] == near(0.324679)


@pytest.fixture
def only_the_richest_keeps(monkeypatch):
    """Of the keeps that leave the same dice, allow only the one with the most points."""
    every_keep = rolls.keeps

    def richest(roll, rules):
        by_points = sorted(every_keep(roll, rules).items(), key=lambda keep: keep[1])
        return dict({len(keep): (keep, points) for keep, points in by_points}.values())

    monkeypatch.setattr(rolls, "keeps", richest)
    monkeypatch.setattr(rolls, "offers", rolls.offers.__wrapped__)
    rolls.group_rolls.cache_clear()
    yield
    rolls.group_rolls.cache_clear()


def test_8000_against_9500_when_nobody_may_keep_a_5_rather_than_a_1(only_the_richest_keeps):
    # Only the distances to the target matter, so a short game holds the same position.
    table = solve(replace(PRESETS["classic"], target=2500))
    assert wins(table, 500, 2000) == near(0.272291)


def test_8000_against_9500_is_a_little_better_with_every_legal_keep(table_of):
    assert wins(table_of("classic"), 8000, 9500) == near(0.272348)
