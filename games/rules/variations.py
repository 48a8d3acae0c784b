"""Which settings set some rules apart."""

from collections.abc import Mapping
from typing import Any

from games.rules.ruleset import DEFAULTS, Ruleset, write_rules

Settings = Mapping[str, Any]  # as in a record


def unlike_classic(rules: Ruleset) -> dict[str, Any]:
    """Enough to read them by, since a default never changes."""
    return {key: value for key, value in write_rules(rules).items() if value != DEFAULTS[key]}


def applies(setting: str, settings: Settings) -> bool:
    """Whether a setting makes any difference, given the others."""
    match setting:
        case "rounds":
            return bool(settings["finish"] == "rounds")
        case "target":
            return bool(settings["finish"] != "rounds")
        case "opening_in":
            return bool(settings["opening"])
        case "all_ones_win":
            return not settings["six_of_a_kind_wins"]
        case "three_pairs" | "four_and_pair" | "two_triplets" | "straight":
            return bool(settings["dice"] == 6)
    return True
