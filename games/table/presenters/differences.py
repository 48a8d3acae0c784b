"""How one set of rules differs from another, in a few words for each setting."""

from django.utils.translation import gettext as _

from games.language.numbers import number
from games.language.readers import worded_once
from games.rules.patterns import read_combinations
from games.rules.ruleset import DEFAULTS, PRESETS, Ruleset
from games.rules.variations import Settings, applies, unlike_classic
from games.table.presenters.own_combinations import name_of
from games.table.presenters.pad import as_scored
from games.table.presenters.settings import SETTINGS, in_brief

_ENDS = ("target", "rounds")  # worth saying whenever the game comes to end by them


def differences(before: Settings, after: Settings) -> dict[str, str]:
    """Say what is now so and was not, by setting. One that is left out has its default."""
    before, after = {**DEFAULTS, **before}, {**DEFAULTS, **after}
    was, now = _phrases(before), _phrases(after)
    changed = {
        setting: now[setting]
        for setting in now
        if now[setting]
        and applies(setting, after)
        and (now[setting] != was[setting] or (setting in _ENDS and not applies(setting, before)))
    }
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
    return {
        name: _worth(one.title, settings[name]) if one.scores else in_brief(name, settings)
        for name, one in SETTINGS.items()
    }


def _own(settings: Settings) -> dict[str, int]:
    """Return the points of each own combination, by name. Of two alike, the better counts."""
    points: dict[str, int] = {}
    for own in read_combinations(settings["combinations"]):
        if len(own.dice) <= settings["dice"]:
            points[name_of(own)] = max(own.points, points.get(name_of(own), 0))
    return points


def _worth(name: object, points: int) -> str:
    # Translators: "Three pairs: 750". "No score" means that it is worth nothing.
    text = _("%(combination)s: %(points)s") if points else _("%(combination)s: no score")
    return text % {"combination": name, "points": number(points)}
