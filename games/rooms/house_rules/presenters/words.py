"""A set of house rules by name, and in plain words."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext_lazy

from games.language.text import sentence
from games.rooms.house_rules.numbers import with_points
from games.rules.ruleset import PRESETS, Ruleset, is_exact, preset_of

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
    key: (name, with_points(about, target=PRESETS[key].target))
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
    """The same sentences, under headings."""
    values = {key: value for key, value in vars(rules).items() if type(value) is int}
    sections = [
        # Translators: A heading in the rules.
        (_("Winning"), list(_winning(rules))),
        (_("Banking your points"), list(_banking(rules))),
        (_("Rolling the dice"), list(_rolling(rules))),
        (_("Losing points"), list(_setbacks(rules))),
    ]
    return [
        (heading, [sentence(text, **values) for text in texts])
        for heading, texts in sections
        if texts
    ]


def _winning(rules: Ruleset) -> Iterator[str]:
    five = rules.dice == 5
    yield {
        "last_round": _(
            "Play to %(target)s. Then everyone else has one last turn, and the highest score wins."
        ),
        "first_to_target": _("The first to bank their way to %(target)s wins."),
        "exact": _("Hit %(target)s exactly. If a roll can only take you past it, you are out."),
        "exact_retry": _(
            "Hit %(target)s exactly. If a roll can only take you past it, you lose the turn."
        ),
        "equal_turns": _(
            "Play to %(target)s. Then the round is played out, so that all have had as many turns, "
            "and the highest score wins."
        ),
        "rounds": ngettext(
            "Play %(rounds)s round. Then the highest score wins.",
            "Play %(rounds)s rounds. Then the highest score wins.",
            rules.rounds,
        ),
    }[rules.finish]
    if rules.six_of_a_kind_wins and five:
        yield _("Five of a kind wins the game at once.")
    elif rules.six_of_a_kind_wins:
        yield _("Six of a kind wins the game at once.")
    elif rules.all_ones_win and five:
        yield _("Five 1s in one roll win the game at once.")
    elif rules.all_ones_win:
        yield _("Six 1s in one roll win the game at once.")


def _banking(rules: Ruleset) -> Iterator[str]:
    if not rules.opening:
        yield _("Everyone starts on the board, and may bank from their first turn.")
    elif rules.opening_in == "roll":
        yield _("You need %(opening)s in one roll to get on the board.")
    else:
        yield _("You need %(opening)s in one turn to get on the board.")
    if rules.minimum_bank:
        yield _("Every bank must be at least %(minimum_bank)s.")
    if rules.round_bank and is_exact(rules):
        yield _("You cannot bank points that end in 50, except to land on %(target)s.")
    elif rules.round_bank:
        yield _("You cannot bank points that end in 50.")


def _rolling(rules: Ruleset) -> Iterator[str]:
    if rules.dice == 5:
        yield _("You play with five dice.")
    if rules.keep_all:
        yield _("You must keep every die that scores.")
    if rules.nothing_scores:
        yield _(
            "If you roll all the dice and none scores, that is worth %(nothing_scores)s, "
            "and counts as hot dice."
        )
    if rules.must_roll_hot_dice:
        yield _("When all the dice have scored, you must roll them again.")
    if rules.farkle_call:
        yield _("Once a turn you may call a farkle: lose the turn’s points, and roll on.")
    if rules.piggyback:
        yield _(
            "After a bank, the next player may start from those points with the dice left, "
            "if already on the board."
        )
    if rules.piggyback and is_exact(rules):
        yield _(
            "There is no such piggyback where those points would take you to %(target)s or past."
        )


def _setbacks(rules: Ruleset) -> Iterator[str]:
    if rules.three_farkles_penalty:
        yield _("Three farkles in a row cost you %(three_farkles_penalty)s.")
    if rules.third_farkle_cancels:
        yield _("Three farkles in a row cancel your last bank.")
    if rules.bump == "last_bank":
        yield _(
            "Bank your way to exactly another’s score, and you bump them: they lose their last "
            "bank, and bump anyone they land on."
        )
    elif rules.bump == "to_zero":
        yield _("Bank your way to exactly another’s score, and you bump them back to 0.")
