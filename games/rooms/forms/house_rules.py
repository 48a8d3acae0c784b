"""The house rules form. Its fields are the settings of `Ruleset`, which judges their values."""

import json
from collections.abc import Mapping
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.common.fields import PointsField
from games.common.refusals import reason
from games.rules.reasons import InvalidRules
from games.rules.ruleset import DEFAULTS, Ruleset

GROUPS = [
    (
        _("Common variations"),
        ["target", "finish", "six_of_a_kind_wins", "farkle_call", "opening", "opening_in"],
    ),
    (_("Turns"), ["minimum_bank", "three_farkles_penalty", "must_roll_hot_dice", "piggyback"]),
    (
        _("Other families’ rules"),
        [
            "dice",
            "rounds",
            "bump",
            "keep_all",
            "round_bank",
            "third_farkle_cancels",
            "all_ones_win",
        ],
    ),
    (
        _("Scoring (0 turns a combination off)"),
        [
            "more_of_a_kind",
            "three_ones",
            "three_pairs",
            "four_and_pair",
            "two_triplets",
            "straight",
            "low_straight",
            "high_straight",
            "nothing_scores",
            "combinations",
        ],
    ),
]


class CombinationsField(forms.Field):
    """A record's list of combinations, as JSON."""

    widget = forms.HiddenInput

    def prepare_value(self, value: Any) -> Any:
        return json.dumps(value) if isinstance(value, list) else value

    def to_python(self, value: Any) -> Any:
        try:
            return json.loads(value or "[]")
        except (ValueError, RecursionError):
            return value  # `Ruleset` says what it should have been


class RulesForm(forms.Form):
    target = PointsField(label=_("Play to"), help_text=_("5,000 makes a shorter game."))
    finish = forms.ChoiceField(
        label=_("The finish"),
        choices=[
            ("last_round", _("Everyone gets a last turn")),
            ("first_to_target", _("First to the target wins")),
            ("exact", _("Perfect score: going past puts you out")),
            ("exact_retry", _("Perfect score: going past loses the turn")),
            ("equal_turns", _("The round is played out, so all have equal turns")),
            ("rounds", _("The highest score after a number of rounds")),
        ],
    )
    six_of_a_kind_wins = forms.BooleanField(label=_("Six of a kind wins at once"), required=False)
    farkle_call = forms.BooleanField(
        label=_("Farkle is called"),
        help_text=_("Once a turn, lose the turn’s points and roll on."),
        required=False,
    )
    opening = PointsField(label=_("Points to get on the board"), help_text=_("0 for none."))
    opening_in = forms.ChoiceField(
        label=_("Those points must come"),
        choices=[("roll", _("in one roll")), ("turn", _("in one turn"))],
    )

    minimum_bank = PointsField(label=_("Smallest bank"), help_text=_("0 for any."))
    three_farkles_penalty = PointsField(
        label=_("Penalty for three farkles in a row"), help_text=_("0 for none.")
    )
    must_roll_hot_dice = forms.BooleanField(
        label=_("Hot dice must be rolled"),
        help_text=_("No banking just as all the dice have scored."),
        required=False,
    )
    piggyback = forms.BooleanField(
        label=_("Piggyback"),
        help_text=_("The next player may start from the points just banked, with the dice left."),
        required=False,
    )

    dice = forms.TypedChoiceField(
        label=_("Dice"), choices=[(6, _("Six")), (5, _("Five"))], coerce=int
    )
    rounds = forms.IntegerField(label=_("Rounds"), help_text=_("Where the finish is by rounds."))
    bump = forms.ChoiceField(
        label=_("Landing on another’s score"),
        choices=[
            ("no", _("does nothing")),
            ("last_bank", _("cancels their last bank")),
            ("to_zero", _("sends them back to 0")),
        ],
    )
    keep_all = forms.BooleanField(label=_("Every scoring die must be kept"), required=False)
    round_bank = forms.BooleanField(label=_("Only round hundreds are banked"), required=False)
    third_farkle_cancels = forms.BooleanField(
        label=_("A third farkle cancels the last bank"), required=False
    )
    all_ones_win = forms.BooleanField(label=_("A roll of all 1s wins at once"), required=False)

    more_of_a_kind = forms.ChoiceField(
        label=_("Four, five and six of a kind"),
        choices=[
            ("double", _("2, 4 and 8 times the three")),
            ("add", _("2, 3 and 4 times the three")),
            ("flat", _("1,000, 2,000 and 3,000")),
            ("plus_100", _("100 more for each further die")),
            ("none", _("Nothing extra")),
        ],
    )
    three_ones = PointsField(label=_("Three 1s"))
    three_pairs = PointsField(label=_("Three pairs"))
    four_and_pair = PointsField(label=_("Four and a pair"))
    two_triplets = PointsField(label=_("Two triplets"))
    straight = PointsField(label=_("Straight, 1 to 6"))
    low_straight = PointsField(label=_("Low straight, 1 to 5"))
    high_straight = PointsField(label=_("High straight, 2 to 6"))
    nothing_scores = PointsField(label=_("All the dice, and nothing scores"))
    combinations = CombinationsField(label=_("Your own combinations"), required=False)

    ruleset: Ruleset

    def __init__(
        self, data: QueryDict | None = None, *, initial: Mapping[str, Any] = DEFAULTS
    ) -> None:
        super().__init__(data, initial={**DEFAULTS, **initial})
        self._any_sent = any(setting in self.data for setting in self.fields)
        if data is not None:
            self.data = self._with_defaults(data)

    def _with_defaults(self, data: QueryDict) -> QueryDict:
        """An old page or program does not send the settings that came after it."""
        filled = data.copy()
        for setting, field in self.fields.items():
            if field.widget.value_omitted_from_data(data, self.files, setting):
                filled[setting] = field.prepare_value(DEFAULTS[setting])
        return filled

    def groups(self) -> list[tuple[Any, list[forms.BoundField]]]:
        return [(legend, [self[setting] for setting in settings]) for legend, settings in GROUPS]

    def clean(self) -> dict[str, Any]:
        if not self._any_sent:
            raise forms.ValidationError(_("Choose a preset, or send at least one setting."))
        if not self.errors:
            try:
                self.ruleset = Ruleset(**self.cleaned_data)
            except InvalidRules as refusal:
                setting = str(refusal.values["setting"])
                refusal.values["setting"] = str(self.fields[setting].label)
                self.add_error(setting, reason(refusal))
        return self.cleaned_data
