"""How to play: by Classic's rules, or by those of one room."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.models import Room
from games.rooms.house_rules.named import NamedRules
from games.rooms.house_rules.presenters.words import in_plain_words, in_sections, rules_name
from games.rules.ruleset import DEFAULTS, PRESETS, SWITCHES, Ruleset, is_exact
from games.table.presenters.pad import as_scored
from games.table.presenters.scoring import Combination, high_straight_is_token, what_scores
from games.table.presenters.settings import SETTINGS, in_full


@dataclass(frozen=True)
class PresetInFull:
    name: str
    sentences: list[str]
    scoring: list[Combination]


@dataclass(frozen=True)
class HowToPlay:
    room: Room | None
    name: str
    rules: Ruleset
    sections: list[tuple[str, list[str]]]
    scoring: list[Combination]
    token_high_straight: bool
    rulings: list[str]
    presets: list[PresetInFull]  # These two are for someone who is at no table yet.
    variations: list[str]


def present_how_to_play(room: Room | None) -> HowToPlay:
    rules = _in_force(room) if room else PRESETS["classic"]
    chosen = NamedRules.of(room.playing or room) if room else NamedRules(rules)
    return HowToPlay(
        room,
        rules_name(chosen.rules, chosen.name),
        rules,
        in_sections(rules),
        what_scores(rules),
        token_high_straight=high_straight_is_token(rules),
        rulings=[text for text, applies in _rulings(rules) if applies or not room],
        presets=[] if room else [_whole(preset) for preset in PRESETS.values()],
        variations=[] if room else _variations(rules),
    )


def _in_force(room: Room) -> Ruleset:
    chosen = room.playing or room
    return as_scored(chosen.ruleset) if chosen.real_dice else chosen.ruleset


def _whole(rules: Ruleset) -> PresetInFull:
    return PresetInFull(rules_name(rules), in_plain_words(rules), what_scores(rules))


def _variations(classic: Ruleset) -> list[str]:
    """Return the sentence for each value that a setting can have, and has not in Classic."""
    usual = in_plain_words(classic)
    told = (
        text
        for name, setting in SETTINGS.items()
        for value in setting.choices or [True if name in SWITCHES else DEFAULTS[name]]
        for text in in_full(name, {**DEFAULTS, name: value, **setting.sample})
    )
    return [text for text in told if text not in usual]


def _rulings(rules: Ruleset) -> Iterator[tuple[str, bool]]:
    """Yield each ruling, and whether it can come up under these rules."""
    yield (
        _("To choose who starts, everyone rolls one die. Those tied for highest roll again."),
        True,
    )
    yield _("Off the board, you must roll on until you have the opening."), rules.opening > 0
    yield _("On a tie, whoever reached the score first wins."), True
    yield (
        _("Six of a kind is worth eight times the three."),
        rules.more_of_a_kind == "double" and rules.dice == 6,
    )
    yield (
        _("For a perfect score, you cannot keep dice that would take you past the target."),
        is_exact(rules),
    )
    yield (
        _("For a perfect score, a keep that lands on the target must be banked, and wins at once."),
        is_exact(rules),
    )
    yield _("Where a farkle is called, it can be called once a turn."), rules.farkle_call
