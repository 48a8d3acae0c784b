"""A set of house rules by name, and in plain words."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games.language.text import with_numbers
from games.rules.ruleset import PRESETS, Ruleset, preset_of
from games.table.presenters.settings import BANKING, LOSING, ROLLING, SETTINGS, WINNING, in_full

_PRESETS = {
    "classic": (
        # Translators: Leave the names Farkle, Zilch, Cinq mille, Diez mil and Zehntausend as they
        # are.
        pgettext_lazy("preset", "Classic"),
        gettext_lazy("To %(target)s, opening with 750 in one roll"),
    ),
    "short": (pgettext_lazy("preset", "Short"), gettext_lazy("Classic, to %(target)s")),
    "perfect": (
        pgettext_lazy("preset", "Perfect score"),
        gettext_lazy("Hit %(target)s exactly, or bust"),
    ),
    "family": (pgettext_lazy("preset", "Family"), gettext_lazy("An easier start: 500 in one turn")),
    "farkle": (pgettext_lazy("preset", "Farkle"), gettext_lazy("The scoring of the boxed game")),
    "tavern": (pgettext_lazy("preset", "Tavern"), gettext_lazy("A quick race to %(target)s")),
    "basic": (pgettext_lazy("preset", "Basic"), gettext_lazy("Only 1s, 5s and three of a kind")),
    "ten_rounds": (
        pgettext_lazy("preset", "Ten rounds"),
        gettext_lazy("Ten turns each; the most points win"),
    ),
    "zilch": (
        pgettext_lazy("preset", "Zilch"),
        gettext_lazy("Bank 300 or more; three farkles cost 500"),
    ),
    "cinq_mille": (
        pgettext_lazy("preset", "Cinq mille"),
        gettext_lazy("French: five dice, to %(target)s exactly"),
    ),
    "diez_mil": (
        pgettext_lazy("preset", "Diez mil"),
        gettext_lazy("Spanish: five dice, to %(target)s exactly"),
    ),
    "zehntausend": (
        pgettext_lazy("preset", "Zehntausend"),
        gettext_lazy("German: the first to %(target)s wins"),
    ),
}
PRESET_WORDS = {
    key: (name, with_numbers(about, target=PRESETS[key].target))
    for key, (name, about) in _PRESETS.items()
}


def rules_name(rules: Ruleset, own_name: str = "") -> str:
    if own_name:
        return own_name
    preset = preset_of(rules)
    return str(PRESET_WORDS[preset][0]) if preset else _("House rules")


def in_plain_words(rules: Ruleset) -> list[str]:
    return [text for _heading, sentences in in_sections(rules) for text in sentences]


def in_sections(rules: Ruleset) -> list[tuple[str, list[str]]]:
    """Return the same sentences under their headings."""
    sections: dict[str, list[str]] = {str(one): [] for one in (WINNING, BANKING, ROLLING, LOSING)}
    for name, setting in SETTINGS.items():
        for text in in_full(name, vars(rules)):
            sections[str(setting.section)].append(text)
    return [(heading, texts) for heading, texts in sections.items() if texts]
