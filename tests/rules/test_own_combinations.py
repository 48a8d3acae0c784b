from itertools import product

import pytest

from games.rules import PRESETS, Ruleset, score
from games.rules.patterns import OwnCombination
from games.rules.ruleset import read_rules, write_rules
from games.rules.scoring import chance_of_hot_dice
from tests.rules.refusals import refused
from tests.rules.table import faces, own


def fits(pattern, dice):
    """The rulebook's words, die by die."""
    meant = dict(zip(pattern, dice, strict=True))
    return (
        all(meant[mark] == face for mark, face in zip(pattern, dice, strict=True))
        and all(int(mark) == face for mark, face in meant.items() if mark.isdigit())
        and len(set(meant.values())) == len(meant)
    )


@pytest.mark.parametrize("pattern", ["aaabb", "baaba", "222aa", "aabb", "4321", "1ab", "fedc"])
def test_a_letter_is_any_face_that_the_pattern_has_not_used(pattern):
    every = product(range(1, 7), repeat=len(pattern))
    expected = {tuple(sorted(dice)) for dice in every if fits(pattern, dice)}
    assert OwnCombination(pattern, 50).matches() == expected


def test_a_keep_is_still_worth_its_best_split():
    rules = Ruleset(combinations=own(aaabb=600))
    worth = {"22233": 600, "222335": 650, "11122": 600, "11155": 1100, "22333": 600, "2233": 0}
    assert {keep: score(faces(keep), rules) for keep in worth} == worth


def test_rules_with_combinations_are_a_value_and_are_written_as_they_were_given():
    rules = Ruleset(combinations=own(baaba=600))
    assert write_rules(rules)["combinations"] == [{"dice": "baaba", "points": 600}]
    assert {rules} == {read_rules(write_rules(rules))} != {Ruleset()}


@pytest.mark.parametrize(
    "combinations",
    [
        *(None, "aabb", {}, [None], [["aabb", 50]], [{"dice": "aabb"}]),
        [{"dice": "aabb", "points": 50, "name": "Two pairs"}],
        *([{"dice": dice, "points": 50}] for dice in ("aa", "a" * 7, "aag", "127", "AAA", 123)),
        [{"dice": "aaa\n", "points": 50}],
        *(own(aabb=points) for points in (0, 75, 10_050, "50", 50.0, True)),
        own(aabb=50) * 37,
    ],
)
def test_anything_else_is_refused(combinations):
    assert refused(combinations=combinations) == "combinations"


def test_all_the_dice_may_be_set_aside_at_most_3_times_in_5():
    assert chance_of_hot_dice(PRESETS["classic"]) == pytest.approx(0.364, abs=0.0005)
    assert len(Ruleset(combinations=own(aabb=10_000) * 36).combinations) == 36
    assert refused(combinations=own(abc=50)) == "combinations"
