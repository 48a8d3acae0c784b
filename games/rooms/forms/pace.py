from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

PACES = ("together", "unhurried")
TURN_LIMITS = (0, 1, 3, 7)  # days


class PaceForm(forms.Form):
    pace = forms.ChoiceField(
        choices=[(key, key) for key in PACES],
        required=False,
        # Translators: the two words in quotes are values that a program sends, and stay English.
        error_messages={"invalid_choice": _("A room’s pace is “together” or “unhurried”.")},
    )
    turn_limit = forms.TypedChoiceField(
        choices=[(days, days) for days in TURN_LIMITS],
        coerce=int,
        empty_value=0,  # type: ignore[arg-type]
        required=False,
        error_messages={"invalid_choice": _("A turn’s limit is 1, 3 or 7 days, or 0 for none.")},
    )

    def chosen_pace(self) -> dict[str, Any]:
        unhurried = self.cleaned_data["pace"] == "unhurried"
        return {"unhurried": unhurried, "turn_limit": self.cleaned_data["turn_limit"] * unhurried}
