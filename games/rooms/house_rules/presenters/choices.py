"""The rules that someone can start from: their own, and the presets."""

from dataclasses import dataclass

from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.access.roles import Who
from games.rooms.house_rules.named import NamedRules
from games.rooms.house_rules.presenters.words import PRESET_WORDS, rules_name
from games.rooms.house_rules.selectors import saved_rules_of
from games.rules.ruleset import Ruleset, preset_of
from games.table.presenters.differences import from_classic

DIFFERENCES_TOLD = 2
OWN_IN_SIGHT = 2
CUSTOMARY = {"de": "zehntausend", "fr": "cinq_mille", "es": "diez_mil"}  # by language


@dataclass(frozen=True)
class Choice:
    key: str
    name: str
    about: str
    path: str = ""  # of the page that shows them, if they are no preset


@dataclass(frozen=True)
class Offered:
    in_sight: list[Choice]
    folded: list[Choice]
    picked: str

    @property
    def unfolded(self) -> bool:
        return any(choice.key == self.picked for choice in self.folded)


def offer(who: Who, sent: NamedRules | None) -> Offered:
    """List the rules for a new room. Those `sent` with a refused form are picked again."""
    (classic, *presets), own = preset_choices(), own_choices(who)
    picked = classic.key if not sent else "" if sent.name else preset_of(sent.rules)
    if sent and not picked:
        picked = (choice := choice_of(sent)).key
        own = own if choice in own else [choice, *own]
    customary = [one for one in presets if one.key == CUSTOMARY.get(str(get_language()))]
    rest = [one for one in presets if one not in customary]
    in_sight = [classic, *customary, *own[:OWN_IN_SIGHT]]
    return Offered(in_sight, own[OWN_IN_SIGHT:] + rest, picked or "")


def preset_choices() -> list[Choice]:
    return [Choice(key, str(name), str(about)) for key, (name, about) in PRESET_WORDS.items()]


def own_choices(who: Who) -> list[Choice]:
    return [choice_of(NamedRules.of(saved)) for saved in saved_rules_of(who)]


def choice_of(chosen: NamedRules) -> Choice:
    name = rules_name(chosen.rules, chosen.name)
    return Choice(chosen.key, name, _about(chosen.rules), chosen.path)


def _about(rules: Ruleset) -> str:
    if preset := preset_of(rules):
        return str(PRESET_WORDS[preset][1])
    told = list(from_classic(rules))
    if (more := len(told) - DIFFERENCES_TOLD) > 0:
        rest = ngettext("%(count)d more difference", "%(count)d more differences", more)
        told[DIFFERENCES_TOLD:] = [rest % {"count": more}]
    return " · ".join(told) or _("The same as Classic")
