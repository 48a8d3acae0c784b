"""The settings that a game is played under, their limits, and the presets."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from types import MappingProxyType
from typing import Any, Literal, get_args

from games.rules.patterns import OwnCombination, read_combinations
from games.rules.reasons import InvalidRules, Why
from games.rules.scoring import DICE, chance_of_hot_dice, chance_of_scoring
from games.rules.scoring import STEP as STEP

MoreOfAKind = Literal["double", "add", "flat", "none", "plus_100"]
OpeningIn = Literal["roll", "turn"]
Finish = Literal["last_round", "first_to_target", "exact", "exact_retry", "equal_turns", "rounds"]
Bumping = Literal["no", "last_bank", "to_zero"]

CHOICES: dict[str, tuple[str, ...]] = {
    "more_of_a_kind": get_args(MoreOfAKind),
    "opening_in": get_args(OpeningIn),
    "finish": get_args(Finish),
    "bump": get_args(Bumping),
}
SWITCHES = (
    *("must_roll_hot_dice", "six_of_a_kind_wins", "farkle_call", "piggyback"),
    *("keep_all", "all_ones_win", "round_bank", "third_farkle_cancels"),
)
COUNTS = {"dice": (5, DICE), "rounds": (1, 30)}
# The tighter limits make sure that every game can be won.
RANGES = {
    "three_ones": (300, 10_000),
    "three_pairs": (0, 10_000),
    "four_and_pair": (0, 10_000),
    "two_triplets": (0, 10_000),
    "straight": (0, 10_000),
    "low_straight": (0, 10_000),
    "high_straight": (0, 10_000),
    "target": (500, 20_000),
    "opening": (0, 2_000),
    "minimum_bank": (0, 1_000),
    "three_farkles_penalty": (0, 1_000),
    "nothing_scores": (0, 10_000),
}
MOST_MINIMUM_BANK_WITH_PENALTY = 500
MOST_PENALTY_WITH_FIVE_DICE = 500
RAREST_OPENING = 1 / 100
LIKELIEST_HOT_DICE = 3 / 5


@dataclass(frozen=True, kw_only=True)
class Ruleset:
    """House rules. The defaults are Classic; a value that is not allowed raises `ValueError`.

    Whatever lacks a setting means its default, so a default never changes.
    """

    three_ones: int = 1000
    more_of_a_kind: MoreOfAKind = "double"
    three_pairs: int = 1500
    four_and_pair: int = 1500
    two_triplets: int = 0
    straight: int = 3000
    low_straight: int = 1250
    high_straight: int = 50
    target: int = 10_000
    opening: int = 750
    opening_in: OpeningIn = "roll"
    minimum_bank: int = 0
    must_roll_hot_dice: bool = False
    finish: Finish = "last_round"
    six_of_a_kind_wins: bool = False
    farkle_call: bool = False
    three_farkles_penalty: int = 0
    piggyback: bool = False
    dice: int = DICE
    combinations: tuple[OwnCombination, ...] = ()
    nothing_scores: int = 0
    keep_all: bool = False
    all_ones_win: bool = False
    round_bank: bool = False
    third_farkle_cancels: bool = False
    bump: Bumping = "no"
    rounds: int = 10

    def __post_init__(self) -> None:
        object.__setattr__(self, "combinations", read_combinations(self.combinations))
        _check_each_setting(self)
        _check_together(self)
        _check_chances(self)


def is_exact(rules: Ruleset) -> bool:
    return rules.finish in ("exact", "exact_retry")


def punishes_farkles(rules: Ruleset) -> bool:
    """Whether a third farkle in a row costs anything."""
    return bool(rules.three_farkles_penalty) or rules.third_farkle_cancels


def cancels_banks(rules: Ruleset) -> bool:
    """Whether banks can be taken back one at a time."""
    return rules.third_farkle_cancels or rules.bump == "last_bank"


def _check_each_setting(rules: Ruleset) -> None:
    for setting, (least, most) in RANGES.items():
        value = getattr(rules, setting)
        if type(value) is not int or value % STEP or not least <= value <= most:
            raise InvalidRules(Why.SETTING_POINTS, setting=setting, least=least, most=most)
    for setting, (least, most) in COUNTS.items():
        value = getattr(rules, setting)
        if type(value) is not int or not least <= value <= most:
            raise InvalidRules(Why.SETTING_COUNT, setting=setting, least=least, most=most)
    for setting, choices in CHOICES.items():
        if getattr(rules, setting) not in choices:
            raise InvalidRules(Why.SETTING_CHOICE, setting=setting, choices=", ".join(choices))
    for setting in SWITCHES:
        if not isinstance(getattr(rules, setting), bool):
            raise InvalidRules(Why.SETTING_SWITCH, setting=setting)


def _check_together(rules: Ruleset) -> None:
    for setting in ("opening", "minimum_bank"):
        if getattr(rules, setting) > rules.target:
            raise InvalidRules(Why.ABOVE_TARGET, setting=setting, target=rules.target)
    if rules.third_farkle_cancels and rules.three_farkles_penalty:
        raise InvalidRules(Why.CANCELS_WITH_PENALTY, setting="third_farkle_cancels")
    if punishes_farkles(rules) and rules.minimum_bank > MOST_MINIMUM_BANK_WITH_PENALTY:
        raise InvalidRules(
            Why.BANK_WITH_PENALTY, setting="minimum_bank", most=MOST_MINIMUM_BANK_WITH_PENALTY
        )
    if rules.dice < DICE and rules.three_farkles_penalty > MOST_PENALTY_WITH_FIVE_DICE:
        raise InvalidRules(
            Why.PENALTY_WITH_FIVE, setting="three_farkles_penalty", most=MOST_PENALTY_WITH_FIVE_DICE
        )
    if rules.keep_all and rules.combinations and is_exact(rules):
        raise InvalidRules(Why.KEEP_ALL_WITH_OWN, setting="keep_all")


def _check_chances(rules: Ruleset) -> None:
    """These go through every roll, so each is asked only where it can fail, and is cached."""
    if rules.combinations and chance_of_hot_dice(rules) > LIKELIEST_HOT_DICE:
        raise InvalidRules(Why.HOT_DICE_TOO_EASY, setting="combinations")
    in_one_roll = rules.opening and rules.opening_in == "roll"
    if in_one_roll and chance_of_scoring(rules.opening, rules) < RAREST_OPENING:
        raise InvalidRules(Why.OPENING_TOO_RARE, setting="opening", opening=rules.opening)


PRESETS: Mapping[str, Ruleset] = MappingProxyType(
    {
        "classic": Ruleset(),
        "short": Ruleset(target=5000),
        "perfect": Ruleset(finish="exact"),
        "family": Ruleset(opening=500, opening_in="turn", high_straight=1250),
        "farkle": Ruleset(
            three_ones=300,
            more_of_a_kind="flat",
            two_triplets=2500,
            straight=1500,
            low_straight=0,
            high_straight=0,
            opening=500,
            opening_in="turn",
        ),
        "tavern": Ruleset(
            target=4000,
            finish="first_to_target",
            opening=0,
            straight=1500,
            low_straight=500,
            high_straight=750,
            three_pairs=0,
            four_and_pair=0,
        ),
        "basic": Ruleset(
            more_of_a_kind="none",
            three_pairs=0,
            four_and_pair=0,
            straight=0,
            low_straight=0,
            high_straight=0,
            opening=0,
            finish="first_to_target",
        ),
        "ten_rounds": Ruleset(finish="rounds", opening=0, high_straight=1250),
        "zilch": Ruleset(
            straight=1500,
            low_straight=0,
            high_straight=0,
            opening=0,
            minimum_bank=300,
            three_farkles_penalty=500,
            nothing_scores=500,
        ),
        "cinq_mille": Ruleset(
            dice=5,
            target=5000,
            opening_in="turn",
            more_of_a_kind="none",
            low_straight=750,
            high_straight=750,
            must_roll_hot_dice=True,
            finish="exact_retry",
            all_ones_win=True,
        ),
        "diez_mil": Ruleset(
            dice=5,
            opening_in="turn",
            more_of_a_kind="none",
            low_straight=500,
            high_straight=500,
            finish="exact_retry",
            all_ones_win=True,
        ),
        "zehntausend": Ruleset(
            more_of_a_kind="none",
            straight=2000,
            low_straight=0,
            high_straight=0,
            three_pairs=0,
            four_and_pair=0,
            opening=0,
            finish="first_to_target",
        ),
    }
)


def check_head_start(start: object, rules: Ruleset) -> None:
    most = rules.target - STEP
    if type(start) is not int or start % STEP or not 0 <= start <= most:
        raise InvalidRules(Why.HEAD_START, most=most, target=rules.target)


def preset_of(rules: Ruleset) -> str | None:
    """The name of the preset that these rules equal, if any."""
    return next((name for name, preset in PRESETS.items() if preset == rules), None)


def read_rules(data: object) -> Ruleset:
    """Read a record's `rules`: a `preset`, settings, or both, where the settings win."""
    if not isinstance(data, dict):
        raise InvalidRules(Why.RULES_SHAPE)
    settings = dict(data)
    preset = settings.pop("preset", "classic")
    if not isinstance(preset, str) or preset not in PRESETS:
        raise InvalidRules(Why.SETTING_CHOICE, setting="preset", choices=", ".join(PRESETS))
    for setting in settings:
        if setting not in vars(PRESETS[preset]):
            raise InvalidRules(Why.UNKNOWN_SETTING, setting=setting[:40])
    return replace(PRESETS[preset], **settings)


def write_rules(rules: Ruleset) -> dict[str, Any]:
    """Every setting as JSON values, so that no stored game depends on what a preset means later."""
    settings: dict[str, Any] = json.loads(json.dumps(asdict(rules)))
    return settings


DEFAULTS: Mapping[str, Any] = MappingProxyType(write_rules(Ruleset()))
