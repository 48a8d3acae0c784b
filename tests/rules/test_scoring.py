from collections import Counter
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest

from games.rules import PRESETS, Ruleset, score
from games.rules.scoring import chance_of_scoring, keeps
from tests.rules.table import faces

CLASSIC = PRESETS["classic"]
EVERY_ROLL = list(product(range(1, 7), repeat=6))
RULESETS = {
    **PRESETS,
    "adding": Ruleset(more_of_a_kind="add", three_ones=350, two_triplets=450, three_pairs=250),
    "hundreds": Ruleset(more_of_a_kind="plus_100"),
    "lavish": Ruleset(more_of_a_kind="flat", three_ones=10_000, high_straight=9_000, straight=50),
}


def as_one_combination(dice, rules):
    """An independent scorer: it recognises shapes, where the rules app builds a table up."""
    shape = sorted(Counter(dice).values())
    if len(shape) == 1 and len(dice) >= 3:
        three = rules.three_ones if dice[0] == 1 else dice[0] * 100
        return {
            "double": [three, three * 2, three * 4, three * 8],
            "add": [three, three * 2, three * 3, three * 4],
            "flat": [three, 1000, 2000, 3000],
            "plus_100": [three, three + 100, three + 200, three + 300],
            "none": [three, 0, 0, 0],
        }[rules.more_of_a_kind][len(dice) - 3]
    by_faces = {
        "1": 100,
        "5": 50,
        "123456": rules.straight,
        "12345": rules.low_straight,
        "23456": rules.high_straight,
    }
    by_shape = {
        (2, 2, 2): rules.three_pairs,
        (2, 4): rules.four_and_pair,
        (3, 3): rules.two_triplets,
    }
    return by_faces.get("".join(map(str, dice))) or by_shape.get(tuple(shape), 0)


def parts(dice):
    return {part for size in range(1, len(dice) + 1) for part in combinations(dice, size)}


@cache
def best_split(dice, rules):
    best = as_one_combination(dice, rules)
    for part in parts(dice) - {dice}:
        rest = tuple(sorted((Counter(dice) - Counter(part)).elements()))
        if (first := as_one_combination(part, rules)) and (others := best_split(rest, rules)):
            best = max(best, first + others)
    return best


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
def test_every_roll_offers_the_keeps_that_an_independent_scorer_finds(rules):
    expected = {
        roll: {part: points for part in parts(roll) if (points := best_split(part, rules))}
        for roll in combinations_with_replacement(range(1, 7), rules.dice)
    }
    if rules.nothing_scores:
        expected = {roll: found or {roll: rules.nothing_scores} for roll, found in expected.items()}
    for roll in product(range(1, 7), repeat=rules.dice):
        in_order = tuple(sorted(roll))
        assert keeps(roll, rules) == expected[in_order], roll
        assert score(roll, rules) == expected[in_order].get(in_order, 0), roll


def test_exactly_1080_of_the_46656_rolls_are_farkles():
    assert sum(not keeps(roll, CLASSIC) for roll in EVERY_ROLL) == 1080
    assert chance_of_scoring(50, CLASSIC) == (46_656 - 1080) / 46_656


@pytest.mark.parametrize(
    ("dice", "points"),
    {
        "1": 100,
        "5": 50,
        "111": 1000,
        "222": 200,
        "666": 600,
        "4444": 800,
        "44444": 1600,
        "444444": 3200,
        "111111": 8000,
        "223344": 1500,
        "222233": 1500,
        "123456": 3000,
        "12345": 1250,
        "23456": 50,
    }.items(),
)
def test_classic_combinations(dice, points):
    assert score(faces(dice), CLASSIC) == points


@pytest.mark.parametrize(
    ("dice", "points"),
    {"111155": 2100, "111122": 1500, "112345": 1350, "234556": 100, "222333": 500}.items(),
)
def test_a_keep_is_worth_its_best_split(dice, points):
    assert score(faces(dice), CLASSIC) == points


@pytest.mark.parametrize("dice", ["", "12", "22", "2233", "1234", "0", "7", "1111111"])
def test_what_is_no_keep_is_worth_nothing(dice):
    assert score(faces(dice), CLASSIC) == 0


@pytest.mark.parametrize(
    ("setting", "four", "five", "six"),
    [("double", 600, 1200, 2400), ("add", 600, 900, 1200), ("flat", 1000, 2000, 3000)],
)
def test_more_of_a_kind(setting, four, five, six):
    rules = Ruleset(more_of_a_kind=setting)
    assert [score([3] * count, rules) for count in (4, 5, 6)] == [four, five, six]


def test_without_more_of_a_kind_six_equal_dice_are_two_threes():
    rules = Ruleset(more_of_a_kind="none")
    assert [score([3] * count, rules) for count in (4, 5, 6)] == [0, 0, 600]


def test_four_or_more_ones_build_on_three_ones():
    assert score(faces("1111"), Ruleset(three_ones=400)) == 800


def test_three_pairs_are_of_three_different_faces():
    assert score(faces("222233"), Ruleset(four_and_pair=0)) == 0


def test_a_combination_set_to_zero_is_no_combination():
    assert not keeps(faces("223344"), Ruleset(three_pairs=0))
    assert score(faces("123456"), Ruleset(straight=0, high_straight=0)) == 0
