from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

TIMERS = (15, 30, 60, 120)
_SECONDS = ngettext_lazy("%(count)d second", "%(count)d seconds", "count")


class OptionsForm(forms.Form):
    """Each is a row of the room's sheet, whose choices are buttons."""

    real_dice = forms.TypedChoiceField(
        label=_("Dice"),
        help_text=_(
            "With real dice you roll at your own table, and the room keeps the score. Turns are "
            "then never timed."
        ),
        choices=[("off", _("On the screen")), ("on", _("Real dice"))],
        coerce=lambda value: value == "on",
        empty_value=False,  # type: ignore[arg-type]
        required=False,
    )
    timer = forms.TypedChoiceField(
        label=_("Turn timer"),
        help_text=_(
            "The time for each roll or choice. When it runs out, the best keep is banked if the "
            "rules allow; otherwise the turn is skipped. It is not used in a room that takes its "
            "time."
        ),
        choices=lambda: (
            [(0, pgettext_lazy("turn timer", "Off"))]
            + [(n, _SECONDS % {"count": n}) for n in TIMERS]
        ),
        coerce=int,
        empty_value=0,  # type: ignore[arg-type]
        required=False,
    )
    hints = forms.TypedChoiceField(
        label=_("Hints"),
        help_text=_("The best choice and its odds. Each person has a switch for them, under More."),
        choices=[
            ("", _("Each person chooses")),
            # Translators: Hints are switched on until a person turns them off.
            (True, _("On to begin with")),
            (False, _("Never")),
        ],
        coerce=lambda value: value == "True",
        empty_value=None,
        required=False,
    )

    def clean(self) -> dict[str, Any]:
        """Leave alone what was not sent, since another host may just have changed it."""
        return {name: value for name, value in self.cleaned_data.items() if name in self.data}
