from itertools import product

import pytest

from games.rules import PRESETS, Ruleset
from games.rules.ruleset import preset_of, read_rules, write_rules
from games.rules.scoring import chance_of_scoring, keeps
from tests.rules.refusals import refused
from tests.rules.table import own

CLASSIC = {
    "three_ones": 1000,
    "more_of_a_kind": "double",
    "three_pairs": 1500,
    "four_and_pair": 1500,
    "two_triplets": 0,
    "straight": 3000,
    "low_straight": 1250,
    "high_straight": 50,
    "target": 10_000,
    "opening": 750,
    "opening_in": "roll",
    "minimum_bank": 0,
    "must_roll_hot_dice": False,
    "finish": "last_round",
    "six_of_a_kind_wins": False,
    "farkle_call": False,
    "three_farkles_penalty": 0,
    "piggyback": False,
    "dice": 6,
    "combinations": [],
    "nothing_scores": 0,
    "keep_all": False,
    "all_ones_win": False,
    "round_bank": False,
    "third_farkle_cancels": False,
    "bump": "no",
    "rounds": 10,
}
STRAIGHTS = ("straight", "low_straight", "high_straight")
COMBINATIONS = ("three_pairs", "four_and_pair", "two_triplets", *STRAIGHTS)
NO_COMBINATIONS = dict.fromkeys(COMBINATIONS, 0) | {"more_of_a_kind": "none"}
EASY_OPENING = {"opening": 500, "opening_in": "turn"}
RACE = {"opening": 0, "finish": "first_to_target"}
FIVE_DICE = {"dice": 5, "opening_in": "turn", "more_of_a_kind": "none"}
FIVE_DICE |= {"finish": "exact_retry", "all_ones_win": True}
DIFFERENCES = {
    "classic": {},
    "short": {"target": 5000},
    "perfect": {"finish": "exact"},
    "family": EASY_OPENING | {"high_straight": 1250},
    "farkle": EASY_OPENING
    | {"three_ones": 300, "more_of_a_kind": "flat", "two_triplets": 2500}
    | dict(zip(STRAIGHTS, (1500, 0, 0), strict=True)),
    "tavern": RACE
    | {"target": 4000, "three_pairs": 0, "four_and_pair": 0}
    | dict(zip(STRAIGHTS, (1500, 500, 750), strict=True)),
    "basic": RACE | NO_COMBINATIONS,
    "ten_rounds": {"finish": "rounds", "opening": 0, "high_straight": 1250},
    "zilch": dict(zip(STRAIGHTS, (1500, 0, 0), strict=True))
    | {"opening": 0, "minimum_bank": 300, "three_farkles_penalty": 500, "nothing_scores": 500},
    "cinq_mille": FIVE_DICE
    | {"target": 5000, "low_straight": 750, "high_straight": 750, "must_roll_hot_dice": True},
    "diez_mil": FIVE_DICE | {"low_straight": 500, "high_straight": 500},
    "zehntausend": RACE | NO_COMBINATIONS | {"straight": 2000},
}
LIMITS = dict.fromkeys(COMBINATIONS, (0, 10_000)) | {
    "three_ones": (300, 10_000),
    "target": (500, 20_000),
    "opening": (0, 2000),
    "minimum_bank": (0, 1000),
    "three_farkles_penalty": (0, 1000),
    "nothing_scores": (0, 10_000),
}
COUNTS = {"dice": (5, 6), "rounds": (1, 30)}


def test_the_presets_differ_from_classic_as_the_rulebook_says():
    written = {name: write_rules(rules) for name, rules in PRESETS.items()}
    assert written == {name: CLASSIC | changes for name, changes in DIFFERENCES.items()}


def test_classic_is_the_default():
    assert Ruleset() == read_rules({}) == PRESETS["classic"]


def test_settings_win_over_the_preset():
    rules = read_rules({"preset": "short", "target": 6000, "piggyback": True})
    assert rules == Ruleset(target=6000, piggyback=True)


def test_rules_are_known_by_their_preset():
    assert preset_of(Ruleset(target=5000)) == "short"
    assert preset_of(Ruleset(target=5050)) is None


@pytest.mark.parametrize("setting", LIMITS)
def test_points_are_multiples_of_50_within_their_limits(setting):
    least, most = LIMITS[setting]
    for value in (least, most):
        assert getattr(read_rules(EASY_OPENING | {setting: value}), setting) == value
    for value in (least - 50, most + 50, least + 25, float(most), str(most), False, None, []):
        assert refused(**EASY_OPENING | {setting: value}) == setting


@pytest.mark.parametrize("setting", COUNTS)
def test_counts_are_whole_numbers_within_their_limits(setting):
    least, most = COUNTS[setting]
    for value in (least, most):
        assert getattr(read_rules({setting: value}), setting) == value
    for value in (least - 1, most + 1, float(most), str(most), True, None, []):
        assert refused(**{setting: value}) == setting


@pytest.mark.parametrize(
    "setting", [name for name, value in CLASSIC.items() if type(value) in (str, bool)] + ["preset"]
)
@pytest.mark.parametrize("value", ["yes", "", 1, 0, None, [], {}])
def test_a_choice_or_a_switch_takes_only_its_own_values(setting, value):
    assert refused(**{setting: value}) == setting


def test_an_unknown_setting_is_refused():
    assert refused(taget=5000) == "taget"


@pytest.mark.parametrize("setting", ["opening", "minimum_bank"])
def test_neither_the_opening_nor_the_minimum_bank_may_exceed_the_target(setting):
    assert Ruleset(**{"target": 800, setting: 800}).target == 800
    assert refused(**{"target": 800, setting: 850}) == setting


def test_with_a_penalty_the_minimum_bank_is_at_most_500():
    assert Ruleset(three_farkles_penalty=50, minimum_bank=500).minimum_bank == 500
    assert refused(three_farkles_penalty=50, minimum_bank=550) == "minimum_bank"


@pytest.mark.parametrize(
    ("allowed", "setting", "value"),
    [
        ({"third_farkle_cancels": True, "minimum_bank": 500}, "minimum_bank", 550),
        ({"three_farkles_penalty": 50}, "third_farkle_cancels", True),
        ({"dice": 5, "three_farkles_penalty": 500}, "three_farkles_penalty", 550),
        ({"finish": "exact_retry", "combinations": own(aabb=250)}, "keep_all", True),
    ],
)
def test_settings_that_do_not_go_together(allowed, setting, value):
    assert read_rules(allowed)
    assert refused(**allowed | {setting: value}) == setting


def test_an_opening_in_one_roll_counts_only_the_keeps_that_are_allowed():
    # Three 1s reach it, but not beside a pair, which turns them into a full house.
    rules = NO_COMBINATIONS | {"dice": 5, "opening": 1000, "combinations": own(**{"111aa": 50})}
    free, bound = (read_rules(rules | {"keep_all": keep_all}) for keep_all in (False, True))
    assert chance_of_scoring(1000, free) - chance_of_scoring(1000, bound) == pytest.approx(
        40 / 6**5
    )


def test_an_opening_in_one_roll_must_be_met_by_1_in_100_rolls():
    meagre = NO_COMBINATIONS | {"three_ones": 300}
    rules = Ruleset(**meagre, opening=0)
    rolls = product(range(1, 7), repeat=6)
    best = sorted(max(keeps(roll, rules).values(), default=0) for roll in rolls)
    highest = best[-467]  # 467 of 46,656 is just over 1 in 100.
    assert Ruleset(**meagre, opening=highest).opening == highest
    assert refused(**meagre, opening=highest + 50) == "opening"
    assert Ruleset(**meagre, opening=2000, opening_in="turn").opening == 2000
