from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy, pgettext_lazy

TIMERS = (15, 30, 60, 120)
_SECONDS = ngettext_lazy("%(count)d second", "%(count)d seconds", "count")


class OptionsForm(forms.Form):
    real_dice = forms.BooleanField(
        label=_("Real dice"),
        help_text=_(
            "You roll at your own table, and the room keeps the score. Turns are never timed."
        ),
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
    hints = forms.NullBooleanField(
        label=_("Hints"),
        help_text=_(
            "The best choice and its odds. Each person has a switch for them, under Settings."
        ),
        widget=forms.Select(
            choices=[
                ("", _("Each person chooses")),
                # Translators: Hints are switched on until a person turns them off.
                (True, _("On to begin with")),
                (False, _("Never")),
            ]
        ),
        required=False,
    )
