"""The rules form, laid out: a few plain questions, and the rest folded away."""

from dataclasses import dataclass

from django.forms import BoundField
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.language.text import Text
from games.rooms.house_rules.forms.combinations import COMMON, Builder, Common, rows_in, shape_of
from games.rooms.house_rules.forms.rules import RulesForm
from games.rules.scoring import DICE, FACES, Faces
from games.rules.variations import unlike_classic
from games.table.presenters.differences import differences
from games.table.presenters.own_combinations import example_of, name_of
from games.table.presenters.settings import LOSING, SETTINGS

QUESTIONS = {
    "dice": (_("How many dice?"), ["dice"]),
    "end": (_("How does a game end?"), ["finish", "target", "rounds"]),
    "board": (_("What does it take to start scoring?"), ["opening", "opening_in"]),
    "twists": (_("Do you play either of these?"), ["six_of_a_kind_wins", "farkle_call"]),
}
FOLDS = {
    "turns": (
        _("Keeping and banking"),
        ["minimum_bank", "round_bank", "keep_all", "must_roll_hot_dice", "piggyback"],
    ),
    "setbacks": (LOSING, ["three_farkles_penalty", "third_farkle_cancels", "bump"]),
    "scoring": (
        _("What the dice are worth"),
        [
            *("three_ones", "three_pairs", "four_and_pair", "two_triplets"),
            *("straight", "low_straight", "high_straight"),
            *("more_of_a_kind", "nothing_scores", "all_ones_win"),
        ],
    ),
    "own": (SETTINGS["combinations"].label, ["combinations"]),
}


@dataclass(frozen=True)
class Group:
    key: str
    heading: Text
    fields: list[tuple[BoundField, bool]]  # each with whether it is shown
    differences: list[str]  # from Classic
    refused: bool


@dataclass(frozen=True)
class Row:
    pattern: str
    name: str
    example: Faces
    points: str
    possible: bool  # with this many dice


@dataclass(frozen=True)
class Layout:
    questions: list[Group]
    folds: list[Group]
    to_mend: list[BoundField]
    rows: list[Row]
    common: dict[str, Common]  # those still to be had
    builder: Builder
    free_places: range  # for dice that could still be tapped

    faces = FACES


def lay_out(form: RulesForm) -> Layout:
    assert isinstance(form.data, QueryDict)
    told = differences({}, unlike_classic(form.chosen.rules)) if form.chosen else {}
    rows, builder = rows_in(form.data), Builder.posted(form.data)
    dice = form.cleaned_data.get("dice", DICE)
    return Layout(
        [_group(form, told, key, *group) for key, group in QUESTIONS.items()],
        [_group(form, told, key, *group) for key, group in FOLDS.items()],
        [field for field in form if field.errors],
        [
            Row(pattern, name_of(shape), example_of(shape), points, len(pattern) <= dice)
            for pattern, points in rows.items()
            if (shape := shape_of(pattern))
        ],
        {key: common for key, common in COMMON.items() if not rows.keys() >= {*common.patterns}},
        builder,
        range(dice - len(builder.tapped)),
    )


def _group(
    form: RulesForm, told: dict[str, str], key: str, heading: Text, settings: list[str]
) -> Group:
    return Group(
        key,
        heading,
        [(form[setting], form.shows(setting)) for setting in settings],
        [text for about, text in told.items() if about.split()[0] in settings],
        refused=any(setting in form.errors for setting in settings),
    )
