"""No rules take too long to solve, and what is cut down to fit is called an estimate."""

from dataclasses import replace

import numpy as np
import pytest

from games.rules import PRESETS, Ruleset
from games.rules.ruleset import read_rules
from games.rules.state import new_game
from games.strategy import solver
from games.strategy.advice import advise
from games.strategy.odds import load, save, solved_rules
from games.strategy.plan import MOST_EFFORT, plan_for
from tests.strategy.tables import solved
from tests.strategy.worst import WORST


@pytest.mark.parametrize(
    "rules",
    [*PRESETS.values(), Ruleset(target=20_000), Ruleset(finish="rounds", rounds=30)],
    ids=[*PRESETS, "longest race", "most rounds"],
)
def test_ordinary_rules_are_solved_in_full(rules):
    plan = plan_for(solved_rules(rules))
    assert (plan.exact, plan.grain) == (True, 1)


@pytest.mark.parametrize("name", WORST)
def test_the_hardest_rules_are_cut_down_to_fit(name):
    plan = plan_for(solved_rules(read_rules(WORST[name])))
    assert plan.effort <= MOST_EFFORT and not plan.exact


@pytest.mark.parametrize(
    "rules",
    [
        Ruleset(target=1000, opening=300),
        Ruleset(target=2200, opening=0, finish="exact_retry", dice=5),
        Ruleset(target=1500, opening=0, finish="equal_turns"),
        Ruleset(target=1000, opening=300, finish="rounds", rounds=2),
    ],
    ids=lambda rules: rules.finish,
)
def test_a_coarse_table_is_near_the_exact_one_and_says_that_it_is_an_estimate(
    rules, monkeypatch, tmp_path
):
    exact = solved(rules)
    monkeypatch.setattr(
        solver, "plan_for", lambda one: replace(plan_for(one), grain=4, exact=False)
    )
    save(solver.solve(rules), tmp_path / "coarse.npz")
    coarse = load(rules, tmp_path / "coarse.npz")
    assert [advise(new_game(rules, 2), one).basis for one in (exact, coarse)] == [
        "exact",
        "estimate",
    ]
    assert 0 < abs(coarse.first_player_wins - exact.first_player_wins) < 0.01
    if rules.finish != "rounds":
        np.testing.assert_allclose(coarse.wins, exact.wins, atol=0.03)
        np.testing.assert_allclose(coarse.turns, exact.turns, rtol=0.05)
