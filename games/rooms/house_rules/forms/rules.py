"""The house rules form. Its fields are the settings of `Ruleset`, which judges their values."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.names import LONGEST_RULES_NAME
from games.rooms.house_rules.forms.combinations import (
    Builder,
    CombinationsField,
    as_rows,
    put_rows,
)
from games.rooms.house_rules.named import NamedRules
from games.rules.reasons import InvalidRules
from games.rules.ruleset import COUNTS, DEFAULTS, PRESETS, RANGES, Ruleset, write_rules
from games.rules.variations import applies
from games.table.presenters.settings import SETTINGS
from games.web.fields import PointsField, TextField, valid
from games.web.refusals import Malformed, reason


def field_for(name: str) -> forms.Field:
    """Make a setting's field from its description and the type of its value."""
    setting = SETTINGS[name]
    words: dict[str, Any] = {"label": setting.label, "help_text": setting.help}
    if choices := [(value, one.option) for value, one in setting.choices.items()]:
        kind: Any = type(DEFAULTS[name])
        return forms.TypedChoiceField(
            choices=choices, coerce=kind, widget=forms.RadioSelect, **words
        )
    if name in RANGES:
        return PointsField(**words)
    if name in COUNTS:
        box = forms.TextInput({"inputmode": "numeric", "autocomplete": "off"})
        return forms.IntegerField(widget=box, **words)
    if name == "combinations":
        return CombinationsField(required=False, **words)
    return forms.BooleanField(required=False, **words)


class RulesForm(forms.Form):
    use_required_attribute = False  # A browser would stop at a field that is folded away.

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
        """Pass `judged=False` only to hand a form back: judging goes through every roll."""
        super().__init__(data)
        self.fields = {name: field_for(name) for name in SETTINGS} | self.fields
        self._any_sent = any(setting in data for setting in DEFAULTS)
        self._judged = judged
        self._in_question: set[str] = set()
        self.data = self._with_defaults(data)
        for name, setting in SETTINGS.items():
            if setting.five_dice and data.get("dice") == "5":
                self.fields[name].label = setting.five_dice.brief

    def shows(self, setting: str) -> bool:
        """Whether a setting is in sight: it makes a difference, or a refusal speaks of it."""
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
        """Put each field's label before its error, which does not name it."""
        for setting, errors in self.errors.items():
            if errors.as_data()[0].code != "named":
                words = {"setting": self.fields[setting].label, "reason": errors[0]}
                # Translators: A field's label, and a whole sentence.
                errors[:] = [gettext("“%(setting)s”: %(reason)s") % words]

    def _with_defaults(self, data: QueryDict) -> QueryDict:
        """Fill in the default of each setting that was not sent."""
        filled = data.copy()
        for setting, default in DEFAULTS.items():
            field = self.fields[setting]
            if field.widget.value_omitted_from_data(data, self.files, setting):
                filled[setting] = field.prepare_value(default)
        return filled


def as_posted(chosen: NamedRules, *, seen: str) -> QueryDict:
    """Fill in the form with these rules, as a browser would send it."""
    data = QueryDict(mutable=True)
    data.update({"rules_name": chosen.name, "seen": seen})
    put_rows(data, as_rows(chosen.rules.combinations))
    for setting, value in write_rules(chosen.rules).items():
        if setting != "combinations" and value is not False:
            shown = field_for(setting).prepare_value(value)
            data.setlist(setting, shown if isinstance(shown, list) else [str(shown)])
    return data


def _as_shown(rules: Ruleset) -> Ruleset:
    """Return the preset, if the rules differ from one only in settings that are out of sight."""
    settings = vars(rules)
    shown = {key: value for key, value in settings.items() if applies(key, settings)}
    alike = (one for one in PRESETS.values() if shown.items() <= vars(one).items())
    return next(alike, rules)
