"""The one description of each house rule.

The rules form, the rules card, the list of differences and How to play all take their words from
here. A text may name any setting that is a number, as in "Play to %(target)s".
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

from games.language.numbers import number
from games.language.text import Text, with_numbers
from games.rules.ruleset import PRESETS
from games.rules.scoring import FLAT, Faces
from games.rules.variations import Settings, applies
from games.table.presenters.naming import SHAPES

# Translators: A heading in the rules.
WINNING = _("Winning")
BANKING, ROLLING, LOSING = _("Banking your points"), _("Rolling the dice"), _("Losing points")


@dataclass(frozen=True)
class Words:
    """What is said of one value of a setting."""

    brief: Text = ""  # among the differences from other rules
    full: Text = ""  # on the rules card, and in How to play
    option: Text = ""  # on the form, where the setting is a choice


@dataclass(frozen=True)
class Setting:
    """A choice has words for each value. A switch or a number has `brief` and `full` when set."""

    label: Text  # on the form
    section: Text = ""  # of the rules card
    full: Text = ""
    brief: Text | None = None  # if not the label
    off: Words = Words()  # for a switch that is off, or a number that is 0
    help: Text = ""
    choices: Mapping[Any, Words] = field(default_factory=dict)
    five_dice: Words | None = None  # in place of `brief` and `full`
    exact_target: tuple[Text, ...] = ()  # in place of `full`
    sample: Settings = field(default_factory=dict)  # what How to play shows it with
    scores: Faces = ()  # an example, where the setting is what a combination is worth

    @property
    def title(self) -> Text:
        return self.label if self.brief is None else self.brief

    def words(self, value: object, settings: Settings) -> Words:
        if self.choices:
            return self.choices[value]
        if value and self.five_dice and settings["dice"] == 5:
            return self.five_dice
        return Words(self.title, self.full) if value else self.off


def in_brief(name: str, settings: Settings) -> str:
    return _filled(SETTINGS[name].words(settings[name], settings).brief, settings)


def in_full(name: str, settings: Settings) -> list[str]:
    """Return a setting's sentences. It has none while it is off, or makes no difference."""
    setting = SETTINGS[name]
    full = setting.words(settings[name], settings).full
    if not full or not applies(name, settings):
        return []
    texts = setting.exact_target if settings["finish"] in ("exact", "exact_retry") else ()
    return [_filled(text, settings) for text in texts or [full]]


def _filled(text: Text, settings: Settings) -> str:
    numbers = {name: number(value) for name, value in settings.items() if type(value) is int}
    # The rounds choose a plural, so they stay a number.
    return text % {**numbers, "flat": number(FLAT), "rounds": settings["rounds"]}


_PIGGYBACK = _(
    "After a bank, the next player may start from those points with the dice left, "
    "if already on the board."
)

# The most telling come first, since a small screen shows only a few differences.
SETTINGS = {
    "dice": Setting(
        _("Dice"),
        ROLLING,
        choices={
            6: Words(_("Six dice"), option=pgettext_lazy("how many dice", "Six")),
            5: Words(
                _("Five dice"),
                _("You play with five dice."),
                pgettext_lazy("how many dice", "Five"),
            ),
        },
    ),
    "target": Setting(
        # Translators: Labels the target score.
        _("Play to"),
        help=with_numbers(_("%(target)s makes a shorter game."), target=PRESETS["short"].target),
        brief=_("Play to %(target)s"),
    ),
    "rounds": Setting(
        _("Rounds"),
        help=_("Everyone has one turn in a round."),
        brief=ngettext_lazy("%(rounds)s round", "%(rounds)s rounds", "rounds"),
    ),
    "finish": Setting(
        _("The finish"),
        WINNING,
        choices={
            "last_round": Words(
                _("Everyone gets a last turn"),
                _(
                    "Play to %(target)s. Then everyone else has one last turn, "
                    "and the highest score wins."
                ),
                _("Someone reaches the target, and the rest get a last turn"),
            ),
            "first_to_target": Words(
                _("First to the target wins"),
                _("The first to bank their way to %(target)s wins."),
                _("The first to reach the target wins"),
            ),
            "equal_turns": Words(
                _("The last round is played out"),
                _(
                    "Play to %(target)s. Then the round is played out, so that all have had as "
                    "many turns, and the highest score wins."
                ),
                _("Someone reaches the target, and that round is played out"),
            ),
            "exact_retry": Words(
                _("Going past the target loses the turn"),
                _(
                    "Hit %(target)s exactly. If a roll can only take you past it, "
                    "you lose the turn."
                ),
                _("Hit the target exactly; going past loses the turn"),
            ),
            "exact": Words(
                _("Going past the target puts you out"),
                _("Hit %(target)s exactly. If a roll can only take you past it, you are out."),
                _("Hit the target exactly; going past puts you out"),
            ),
            "rounds": Words(
                _("The highest score wins"),
                ngettext_lazy(
                    "Play %(rounds)s round. Then the highest score wins.",
                    "Play %(rounds)s rounds. Then the highest score wins.",
                    "rounds",
                ),
                _("The highest score after a number of rounds"),
            ),
        },
    ),
    "opening": Setting(
        _("Points to get on the board"),
        BANKING,
        help=_("0 lets everyone bank from the start."),
        brief="",  # The next setting tells of both.
        off=Words(
            _("Everyone starts on the board"),
            _("Everyone starts on the board, and may bank from their first turn."),
        ),
    ),
    "opening_in": Setting(
        _("How those points must come"),
        BANKING,
        choices={
            "roll": Words(
                _("On the board with %(opening)s in one roll"),
                _("You need %(opening)s in one roll to get on the board."),
                _("In one roll"),
            ),
            "turn": Words(
                _("On the board with %(opening)s in one turn"),
                _("You need %(opening)s in one turn to get on the board."),
                _("In one turn"),
            ),
        },
    ),
    "minimum_bank": Setting(
        # Translators: The fewest points that may be banked.
        _("Smallest bank"),
        BANKING,
        help=_("0 for any."),
        brief=_("Bank at least %(minimum_bank)s"),
        full=_("Every bank must be at least %(minimum_bank)s."),
        off=Words(_("No smallest bank")),
        sample={"minimum_bank": 300},
    ),
    "round_bank": Setting(
        _("Only round hundreds are banked"),
        BANKING,
        _("You cannot bank points that end in 50."),
        exact_target=(_("You cannot bank points that end in 50, except to land on %(target)s."),),
        off=Words(_("A bank may end in 50")),
    ),
    "keep_all": Setting(
        _("Every scoring die must be kept"),
        ROLLING,
        _("You must keep every die that scores."),
        off=Words(_("Scoring dice may be left")),
    ),
    "must_roll_hot_dice": Setting(
        _("Hot dice must be rolled"),
        ROLLING,
        _("When all the dice have scored, you must roll them again."),
        help=_("No banking just as all the dice have scored."),
        off=Words(_("Hot dice may be banked")),
    ),
    "farkle_call": Setting(
        # Translators: A house rule: a player may call their farkle, and roll on from 0.
        _("Farkle is called"),
        ROLLING,
        help=_("Once a turn, lose the turn’s points and roll on."),
        brief=_("A farkle may be called"),
        full=_("Once a turn you may call a farkle: lose the turn’s points, and roll on."),
        off=Words(_("No calling a farkle")),
    ),
    "piggyback": Setting(
        _("Piggyback"),
        ROLLING,
        _PIGGYBACK,
        exact_target=(
            _PIGGYBACK,
            _(
                "There is no such piggyback where those points would take you to %(target)s "
                "or past."
            ),
        ),
        help=_("The next player may start from the points just banked, with the dice left."),
        off=Words(_("No piggyback")),
        sample={"finish": "exact"},
    ),
    "six_of_a_kind_wins": Setting(
        _("Six of a kind wins at once"),
        WINNING,
        _("Six of a kind wins the game at once."),
        five_dice=Words(
            _("Five of a kind wins at once"), _("Five of a kind wins the game at once.")
        ),
        off=Words(_("No win for all the dice alike")),
    ),
    "all_ones_win": Setting(
        _("A roll of all 1s wins at once"),
        WINNING,
        _("Six 1s in one roll win the game at once."),
        five_dice=Words(
            _("A roll of all 1s wins at once"), _("Five 1s in one roll win the game at once.")
        ),
        off=Words(_("No win for all 1s")),
    ),
    "three_farkles_penalty": Setting(
        _("Penalty for three farkles in a row"),
        LOSING,
        help=_("0 for none."),
        brief=_("Three farkles cost %(three_farkles_penalty)s"),
        full=_("Three farkles in a row cost you %(three_farkles_penalty)s."),
        off=Words(_("No penalty for three farkles")),
        sample={"three_farkles_penalty": 500},
    ),
    "third_farkle_cancels": Setting(
        _("A third farkle cancels the last bank"),
        LOSING,
        brief=_("Three farkles cancel your last bank"),
        full=_("Three farkles in a row cancel your last bank."),
        off=Words(_("Three farkles cancel nothing")),
    ),
    "nothing_scores": Setting(
        _("All the dice, and nothing scores"),
        ROLLING,
        help=_("0 makes that a farkle."),
        # Translators: The points paid for a roll of all the dice in which none scores.
        brief=_("All the dice and no score: %(nothing_scores)s"),
        full=_(
            "If you roll all the dice and none scores, that is worth %(nothing_scores)s, "
            "and counts as hot dice."
        ),
        off=Words(_("All the dice and no score is a farkle")),
        sample={"nothing_scores": 500},
    ),
    "bump": Setting(
        _("Landing on another’s score"),
        LOSING,
        choices={
            "no": Words(_("No bumping"), option=_("Nothing happens")),
            "last_bank": Words(
                _("Landing on a score cancels its last bank"),
                _(
                    "Bank your way to exactly another’s score, and you bump them: they lose their "
                    "last bank, and bump anyone they land on."
                ),
                _("Their last bank is cancelled"),
            ),
            "to_zero": Words(
                _("Landing on a score sends it back to 0"),
                _("Bank your way to exactly another’s score, and you bump them back to 0."),
                _("They go back to 0"),
            ),
        },
    ),
    "more_of_a_kind": Setting(
        _("Four or more of a kind"),
        choices={
            "double": Words(
                _("Each die past three of a kind doubles it"),
                # Translators: "The three" is what three of a kind is worth.
                option=_("Each further die doubles the three"),
            ),
            "add": Words(
                _("Each die past three of a kind adds as much again"),
                option=_("Each further die adds the three’s points again"),
            ),
            "flat": Words(
                _("Four of a kind is %(flat)s, and each further die %(flat)s more"),
                option=with_numbers(
                    _("%(flat)s for four, and %(flat)s for each further die"), flat=FLAT
                ),
            ),
            "plus_100": Words(
                _("Each die past three of a kind adds 100"), option=_("Each further die adds 100")
            ),
            "none": Words(_("Nothing extra past three of a kind"), option=_("Nothing extra")),
        },
    ),
    "three_ones": Setting(_("Three 1s"), scores=(1, 1, 1)),
    "three_pairs": Setting(SHAPES[2, 2, 2].title, scores=(2, 2, 4, 4, 6, 6)),
    "four_and_pair": Setting(SHAPES[4, 2].title, scores=(3, 3, 3, 3, 6, 6)),
    "two_triplets": Setting(SHAPES[3, 3].title, scores=(2, 2, 2, 4, 4, 4)),
    "straight": Setting(_("Straight, 1 to 6"), brief=_("Straight"), scores=(1, 2, 3, 4, 5, 6)),
    "low_straight": Setting(
        _("Low straight, 1 to 5"), brief=_("Low straight"), scores=(1, 2, 3, 4, 5)
    ),
    "high_straight": Setting(
        _("High straight, 2 to 6"), brief=_("High straight"), scores=(2, 3, 4, 5, 6)
    ),
    "combinations": Setting(_("Your own combinations"), brief=""),  # Each is told by its name.
}
