from typing import Any

from django import forms
from django.db.models import BigIntegerField
from django.utils.translation import gettext_lazy as _

from games.rooms.house_rules.named import BY_TOKEN, NamedRules, read_token
from games.rules.ruleset import PRESETS
from games.table.bots import BOTS
from games.web.fields import PointsField, valid
from games.web.refusals import Malformed


class PresetField(forms.Field):
    """A preset's key, or the token of any other rules."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> NamedRules:
        text = str(value or "").strip()
        if text.startswith(BY_TOKEN):
            try:
                return read_token(text.removeprefix(BY_TOKEN))
            except Malformed as refusal:
                raise forms.ValidationError(str(refusal)) from refusal
        if (key := text.lower() or "classic") not in PRESETS:
            message = _("There are no rules called “%(value).20s”.")
            raise forms.ValidationError(message, params={"value": key})
        return NamedRules(PRESETS[key])


class BotField(forms.ChoiceField):
    def __init__(self, *, required: bool = True) -> None:
        messages = {
            "required": _("Say which bot."),
            "invalid_choice": _("There is no bot called “%(value).20s”."),
        }
        choices = [(key, key) for key in BOTS]
        super().__init__(choices=choices, required=required, error_messages=messages)


class IdField(forms.IntegerField):
    def __init__(self, question: Any, *, required: bool = True) -> None:
        messages = dict.fromkeys(("required", "invalid", "min_value", "max_value"), question)
        most = BigIntegerField.MAX_BIGINT
        super().__init__(
            required=required, error_messages=messages, min_value=-most, max_value=most
        )


class SwitchField(forms.TypedChoiceField):
    """On, off, or None where it is left out."""

    def __init__(self) -> None:
        super().__init__(
            choices=[("on", "on"), ("off", "off")],
            coerce=lambda value: value == "on",
            empty_value=None,
            required=False,
            # Translators: For programs. Leave the quoted words in English.
            error_messages={"invalid_choice": _("A switch is “on” or “off”.")},
        )


class HeadStartField(PointsField):
    def to_python(self, value: Any) -> int:
        """An emptied box means none."""
        return super().to_python(value) if (value or "").strip() else 0


def arguments(form: forms.Form) -> dict[str, Any]:
    """Return a form's values as a service takes them, where the field `seat` is `seat_id`."""
    return {
        f"{name}_id" if isinstance(form.fields[name], IdField) else name: value
        for name, value in valid(form).items()
    }
