"""Known values, reached by solving from nothing."""

from dataclasses import replace

import numpy as np
import pytest

from games.rules import PRESETS
from games.strategy import rolls
from games.strategy.points import points_per_turn
from games.strategy.rolls import hand
from games.strategy.solver import solve
from tests.strategy.tables import shipped, solved


def near(value):
    return pytest.approx(value, abs=1e-5)


def wins(table, score, other):
    return table.wins[score // 50, other // 50]


@pytest.mark.parametrize(
    ("preset", "points", "first_player_wins"),
    [("basic", 446.57144, 0.536953), ("classic", 688.97629, 0.528874)],
)
def test_points_a_turn_and_the_first_players_chance(preset, points, first_player_wins):
    table = solved(PRESETS[preset])
    assert points_per_turn(PRESETS[preset]) == near(points)
    assert table.first_player_wins == near(first_player_wins)
    np.testing.assert_allclose(shipped(preset).wins, table.wins, atol=1e-6)


def test_classic_positions():
    table = solved(PRESETS["classic"])
    assert wins(table, 5000, 5000) == near(0.543501)
    assert wins(table, 0, 5000) == near(0.102477)


def test_the_best_chance_of_getting_on_the_board():
    assert solved(PRESETS["classic"]).chase[0, hand(6), 0] == near(0.324679)


@pytest.fixture
def only_the_richest_keeps(monkeypatch):
    """Of the keeps that leave the same dice, allow only the one with the most points."""
    every_keep = rolls._distances

    def richest(roll, rules, hands, *, waiting):
        distances = sorted(every_keep(roll, rules, hands, waiting=waiting))
        return frozenset({distance % hands: distance for distance in distances}.values())

    monkeypatch.setattr(rolls, "_distances", richest)
    rolls.group_rolls.cache_clear()
    yield
    rolls.group_rolls.cache_clear()


def test_8000_against_9500_when_nobody_may_keep_a_5_rather_than_a_1(only_the_richest_keeps):
    # Only the distances to the target matter, so a short game holds the same position.
    table = solve(replace(PRESETS["classic"], target=2500))
    assert wins(table, 500, 2000) == near(0.272291)


def test_8000_against_9500_is_a_little_better_with_every_legal_keep():
    assert wins(solved(PRESETS["classic"]), 8000, 9500) == near(0.272348)
