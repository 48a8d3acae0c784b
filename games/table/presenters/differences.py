"""How one set of rules differs from another, in a few words for each setting."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.language.numbers import number
from games.language.readers import worded_once
from games.rules.patterns import read_combinations
from games.rules.ruleset import DEFAULTS, PRESETS, Ruleset
from games.rules.scoring import FLAT
from games.rules.variations import Settings, applies, unlike_classic
from games.table.presenters.own_combinations import name_of
from games.table.presenters.pad import as_scored

_ENDS = ("target", "rounds")  # worth saying whenever the game comes to end by them


def differences(before: Settings, after: Settings) -> dict[str, str]:
    """What is now so and was not, by setting or pattern. A setting left out has its default."""
    before, after = {**DEFAULTS, **before}, {**DEFAULTS, **after}
    was, now = _phrases(before), _phrases(after)
    changed = {
        setting: now[setting]
        for setting in now
        if applies(setting, after)
        and (now[setting] != was[setting] or (setting in _ENDS and not applies(setting, before)))
    }
    if "opening_in" in changed:  # One phrase tells of both.
        changed.pop("opening", None)
    had, has = _own(before), _own(after)
    for name in had | has:
        if had.get(name) != has.get(name):
            changed[f"combinations {name}"] = _worth(name, has.get(name, 0))
    return changed


@worded_once
def from_classic(rules: Ruleset, *, real_dice: bool = False) -> tuple[str, ...]:
    classic, rules = (as_scored(one) if real_dice else one for one in (PRESETS["classic"], rules))
    return tuple(differences(unlike_classic(classic), unlike_classic(rules)).values())


def _phrases(settings: Settings) -> dict[str, str]:
    """The most telling come first, since a small screen shows only a few."""
    rounds = settings["rounds"]
    values = {key: number(value) for key, value in settings.items() if type(value) is int}
    values["flat"] = number(FLAT)
    texts = {
        "dice": _("Five dice") if settings["dice"] == 5 else _("Six dice"),
        "target": _("Play to %(target)s"),
        "rounds": ngettext("%(rounds)s round", "%(rounds)s rounds", rounds),
        "finish": _finishes()[settings["finish"]],
        "opening": _opening(settings),
        "opening_in": _opening(settings),
        **{key: on if settings[key] else off for key, on, off in _on_or_off(settings)},
        "bump": _bumps()[settings["bump"]],
        "more_of_a_kind": _more_of_a_kind()[settings["more_of_a_kind"]],
    }
    scores = {key: _worth(name, settings[key]) for key, name in _combinations().items()}
    return {key: text % values for key, text in texts.items()} | scores


def _finishes() -> dict[str, str]:
    return {
        "last_round": _("Everyone gets a last turn"),
        "first_to_target": _("First to the target wins"),
        "exact": _("Going past the target puts you out"),
        "exact_retry": _("Going past the target loses the turn"),
        "equal_turns": _("The last round is played out"),
        "rounds": _("The highest score wins"),
    }


def _opening(settings: Settings) -> str:
    if not settings["opening"]:
        return _("Everyone starts on the board")
    if settings["opening_in"] == "roll":
        return _("On the board with %(opening)s in one roll")
    return _("On the board with %(opening)s in one turn")


def _on_or_off(settings: Settings) -> Iterator[tuple[str, str, str]]:
    five = settings["dice"] == 5
    if settings["six_of_a_kind_wins"] and five:
        alike = _("Five of a kind wins at once")
    else:
        alike = _("Six of a kind wins at once")
    yield "minimum_bank", _("Bank at least %(minimum_bank)s"), _("No smallest bank")
    yield "round_bank", _("Only round hundreds are banked"), _("A bank may end in 50")
    yield "keep_all", _("Every scoring die must be kept"), _("Scoring dice may be left")
    yield "must_roll_hot_dice", _("Hot dice must be rolled"), _("Hot dice may be banked")
    yield "farkle_call", _("A farkle may be called"), _("No calling a farkle")
    yield "piggyback", _("Piggyback"), _("No piggyback")
    yield "six_of_a_kind_wins", alike, _("No win for all the dice alike")
    yield "all_ones_win", _("A roll of all 1s wins at once"), _("No win for all 1s")
    yield (
        "three_farkles_penalty",
        _("Three farkles cost %(three_farkles_penalty)s"),
        _("No penalty for three farkles"),
    )
    yield (
        "third_farkle_cancels",
        _("Three farkles cancel your last bank"),
        _("Three farkles cancel nothing"),
    )
    yield (
        "nothing_scores",
        # Translators: The points paid for a roll of all the dice in which none scores.
        _("All the dice and no score: %(nothing_scores)s"),
        _("All the dice and no score is a farkle"),
    )


def _bumps() -> dict[str, str]:
    return {
        "no": _("No bumping"),
        "last_bank": _("Landing on a score cancels its last bank"),
        "to_zero": _("Landing on a score sends it back to 0"),
    }


def _more_of_a_kind() -> dict[str, str]:
    return {
        "double": _("Each die past three of a kind doubles it"),
        "add": _("Each die past three of a kind adds as much again"),
        "flat": _("Four of a kind is %(flat)s, and each further die %(flat)s more"),
        "plus_100": _("Each die past three of a kind adds 100"),
        "none": _("Nothing extra past three of a kind"),
    }


def _combinations() -> dict[str, str]:
    return {
        "three_ones": _("Three 1s"),
        "three_pairs": _("Three pairs"),
        "four_and_pair": _("Four and a pair"),
        "two_triplets": _("Two triplets"),
        "straight": _("Straight"),
        "low_straight": _("Low straight"),
        "high_straight": _("High straight"),
    }


def _own(settings: Settings) -> dict[str, int]:
    """Of two that are the same dice, the better counts."""
    points: dict[str, int] = {}
    for own in read_combinations(settings["combinations"]):
        if len(own.dice) <= settings["dice"]:
            points[name_of(own)] = max(own.points, points.get(name_of(own), 0))
    return points


def _worth(name: str, points: int) -> str:
    # Translators: "Three pairs: 750". "No score" means that it is worth nothing.
    text = _("%(combination)s: %(points)s") if points else _("%(combination)s: no score")
    return text % {"combination": name, "points": number(points)}
