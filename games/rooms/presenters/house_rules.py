"""A set of house rules by name, and in plain words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.common.text import sentence
from games.rules.ruleset import Ruleset, preset_of

PRESET_WORDS = {
    "classic": (gettext_lazy("Classic"), gettext_lazy("To 10,000, opening with 750 in one roll")),
    "short": (gettext_lazy("Short"), gettext_lazy("Classic, to 5,000")),
    "perfect": (gettext_lazy("Perfect score"), gettext_lazy("Hit 10,000 exactly, or bust")),
    "family": (gettext_lazy("Family"), gettext_lazy("An easier start: 500 in one turn")),
    "farkle": (gettext_lazy("Farkle"), gettext_lazy("The scoring of the boxed game")),
    "tavern": (gettext_lazy("Tavern"), gettext_lazy("A quick race to 4,000")),
    "basic": (gettext_lazy("Basic"), gettext_lazy("Only 1s, 5s and three of a kind")),
}


def rules_name(rules: Ruleset) -> str:
    preset = preset_of(rules)
    return str(PRESET_WORDS[preset][0]) if preset else _("House rules")


def in_plain_words(rules: Ruleset) -> list[str]:
    values = {key: value for key, value in vars(rules).items() if type(value) is int}
    return [sentence(text, **values) for text in _sentences(rules)]


def _sentences(rules: Ruleset) -> Iterator[str]:
    yield {
        "last_round": _(
            "Play to %(target)s. Then everyone else has one last turn, and the highest score wins."
        ),
        "first_to_target": _("The first to bank their way to %(target)s wins."),
        "exact": _("Hit %(target)s exactly. If a roll can only take you past it, you are out."),
        "exact_retry": _(
            "Hit %(target)s exactly. If a roll can only take you past it, you lose the turn."
        ),
    }[rules.finish]
    if not rules.opening:
        yield _("Everyone starts on the board, and may bank from their first turn.")
    elif rules.opening_in == "roll":
        yield _("You need %(opening)s in one roll to get on the board.")
    else:
        yield _("You need %(opening)s in one turn to get on the board.")
    if rules.minimum_bank:
        yield _("Every bank must be at least %(minimum_bank)s.")
    if rules.must_roll_hot_dice:
        yield _("When all six dice have scored, you must roll them again.")
    if rules.six_of_a_kind_wins:
        yield _("Six of a kind wins the game at once.")
    if rules.farkle_call:
        yield _("Once a turn you may call a farkle: lose the turn’s points, and roll on.")
    if rules.three_farkles_penalty:
        yield _("Three farkles in a row cost you %(three_farkles_penalty)s.")
    if rules.piggyback:
        yield _("After a bank, the next player may start from those points with the dice left.")
