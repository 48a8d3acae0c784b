"""The house rules form. Its fields are the settings of `Ruleset`, which judges their values."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from games.names import LONGEST_RULES_NAME
from games.rooms.house_rules.forms.combinations import (
    Builder,
    CombinationsField,
    as_rows,
    put_rows,
)
from games.rooms.house_rules.named import NamedRules
from games.rooms.house_rules.numbers import with_points
from games.rules.reasons import InvalidRules
from games.rules.ruleset import DEFAULTS, PRESETS, Ruleset, write_rules
from games.rules.scoring import FLAT
from games.rules.variations import applies
from games.web.fields import PointsField, TextField, valid
from games.web.refusals import Malformed, reason


class OneOf(forms.ChoiceField):
    widget = forms.RadioSelect


class RulesForm(forms.Form):
    use_required_attribute = False  # A browser would stop at a field that is folded away.

    target = PointsField(
        # Translators: Labels the target score.
        label=_("Play to"),
        help_text=with_points(
            _("%(target)s makes a shorter game."), target=PRESETS["short"].target
        ),
    )
    finish = OneOf(
        label=_("The finish"),
        choices=[
            ("last_round", _("Someone reaches the target, and the rest get a last turn")),
            ("first_to_target", _("The first to reach the target wins")),
            ("equal_turns", _("Someone reaches the target, and that round is played out")),
            ("exact_retry", _("Hit the target exactly; going past loses the turn")),
            ("exact", _("Hit the target exactly; going past puts you out")),
            ("rounds", _("The highest score after a number of rounds")),
        ],
    )
    six_of_a_kind_wins = forms.BooleanField(label=_("Six of a kind wins at once"), required=False)
    farkle_call = forms.BooleanField(
        # Translators: A house rule: a player may call their farkle, and roll on from 0.
        label=_("Farkle is called"),
        help_text=_("Once a turn, lose the turn’s points and roll on."),
        required=False,
    )
    opening = PointsField(
        label=_("Points to get on the board"), help_text=_("0 lets everyone bank from the start.")
    )
    opening_in = OneOf(
        label=_("How those points must come"),
        choices=[("roll", _("In one roll")), ("turn", _("In one turn"))],
    )

    # Translators: The fewest points that may be banked.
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
        label=_("Dice"),
        choices=[
            (6, pgettext_lazy("how many dice", "Six")),
            (5, pgettext_lazy("how many dice", "Five")),
        ],
        coerce=int,
        widget=forms.RadioSelect,
    )
    rounds = forms.IntegerField(
        label=_("Rounds"),
        help_text=_("Everyone has one turn in a round."),
        widget=forms.TextInput({"inputmode": "numeric", "autocomplete": "off"}),
    )
    bump = OneOf(
        label=_("Landing on another’s score"),
        choices=[
            ("no", _("Nothing happens")),
            ("last_bank", _("Their last bank is cancelled")),
            ("to_zero", _("They go back to 0")),
        ],
    )
    keep_all = forms.BooleanField(label=_("Every scoring die must be kept"), required=False)
    round_bank = forms.BooleanField(label=_("Only round hundreds are banked"), required=False)
    third_farkle_cancels = forms.BooleanField(
        label=_("A third farkle cancels the last bank"), required=False
    )
    all_ones_win = forms.BooleanField(label=_("A roll of all 1s wins at once"), required=False)

    more_of_a_kind = OneOf(
        label=_("Four or more of a kind"),
        choices=[
            # Translators: "The three" is what three of a kind is worth.
            ("double", _("Each further die doubles the three")),
            ("add", _("Each further die adds the three’s points again")),
            (
                "flat",
                with_points(_("%(flat)s for four, and %(flat)s for each further die"), flat=FLAT),
            ),
            ("plus_100", _("Each further die adds 100")),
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
    nothing_scores = PointsField(
        label=_("All the dice, and nothing scores"), help_text=_("0 makes that a farkle.")
    )
    combinations = CombinationsField(label=_("Your own combinations"), required=False)

    rules_name = TextField(
        label=_("A name for these rules"),
        help_text=_(
            "Named rules are offered when you make your next room. "
            "They replace any that you gave the same name."
        ),
        required=False,
        max_length=LONGEST_RULES_NAME,
        widget=forms.TextInput(
            {"placeholder": _("Grandma’s rules"), "autocomplete": "off", "dir": "auto"}
        ),
    )

    chosen: NamedRules | None = None  # once they are found good

    def __init__(self, data: QueryDict, *, judged: bool = True) -> None:
        """Judging goes through every roll, so a form that is only handed back is spared it."""
        super().__init__(data)
        self._any_sent = any(setting in data for setting in DEFAULTS)
        self._judged = judged
        self._in_question: set[str] = set()
        self.data = self._with_defaults(data)
        if data.get("dice") == "5":
            self.fields["six_of_a_kind_wins"].label = _("Five of a kind wins at once")

    def shows(self, setting: str) -> bool:
        """What makes no difference stays out of sight, unless a refusal speaks of it."""
        refused = setting in self.errors or setting in self._in_question
        return refused or applies(setting, {**DEFAULTS, **self.cleaned_data})

    def to_save(self) -> NamedRules:
        valid(self)
        assert self.chosen and isinstance(self.data, QueryDict)
        if Builder.posted(self.data).tapped:
            raise Malformed(
                gettext(
                    "The dice that you tapped under “Your own combinations” are not added yet. "
                    "Add them, or take them back."
                )
            )
        return self.chosen

    def clean(self) -> dict[str, Any]:
        if not self._any_sent:
            raise forms.ValidationError(_("Choose a preset, or send at least one setting."))
        self._name_the_settings()
        if self._judged and not self.errors:
            try:
                rules = Ruleset(**{setting: self.cleaned_data[setting] for setting in DEFAULTS})
            except InvalidRules as refusal:
                setting, self._in_question = str(refusal.values["setting"]), {*refusal.values}
                refusal.values["setting"] = str(self.fields[setting].label)
                self.add_error(setting, reason(refusal))
            else:
                rules = _as_shown(rules) if "seen" in self.data else rules
                self.chosen = NamedRules(rules, self.cleaned_data["rules_name"])
        return self.cleaned_data

    def _name_the_settings(self) -> None:
        """A field's own errors do not say which field they are about."""
        for setting, errors in self.errors.items():
            if errors.as_data()[0].code != "named":
                words = {"setting": self.fields[setting].label, "reason": errors[0]}
                # Translators: A field's label, and a whole sentence.
                errors[:] = [gettext("“%(setting)s”: %(reason)s") % words]

    def _with_defaults(self, data: QueryDict) -> QueryDict:
        """An old page or program does not send the settings that came after it."""
        filled = data.copy()
        for setting, default in DEFAULTS.items():
            field = self.fields[setting]
            if field.widget.value_omitted_from_data(data, self.files, setting):
                filled[setting] = field.prepare_value(default)
        return filled


def as_posted(chosen: NamedRules, *, seen: str) -> QueryDict:
    """The form filled in with these rules, as a browser would send it."""
    data = QueryDict(mutable=True)
    data.update({"rules_name": chosen.name, "seen": seen})
    put_rows(data, as_rows(chosen.rules.combinations))
    for setting, value in write_rules(chosen.rules).items():
        if setting != "combinations" and value is not False:
            shown = RulesForm.base_fields[setting].prepare_value(value)
            data.setlist(setting, shown if isinstance(shown, list) else [str(shown)])
    return data


def _as_shown(rules: Ruleset) -> Ruleset:
    """What differs from a preset only in settings that are out of sight is that preset."""
    settings = vars(rules)
    shown = {key: value for key, value in settings.items() if applies(key, settings)}
    alike = (one for one in PRESETS.values() if shown.items() <= vars(one).items())
    return next(alike, rules)
