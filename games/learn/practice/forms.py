from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.learn.practice.habits import HABITS

LEVEL_NAMES = {"clear": _("Clear"), "tricky": _("Tricky"), "subtle": _("Subtle")}
RIGHT_A_LEVEL = 3


class CourseForm(forms.Form):
    """What is being practised. It travels in the address, so a newcomer needs no cookie."""

    level = forms.ChoiceField(
        choices=LEVEL_NAMES,
        required=False,
        error_messages={"invalid_choice": _("A level is clear, tricky or subtle.")},
    )
    habit = forms.ChoiceField(
        choices={key: key for key in HABITS},
        required=False,
        error_messages={"invalid_choice": _("There is no habit called “%(value).20s”.")},
    )
    run = forms.IntegerField(min_value=0, max_value=10**6, required=False)  # right in a row

    def clean(self) -> dict[str, Any]:
        """With no level chosen, it rises with a run of right answers."""
        asked, levels = self.cleaned_data, list(LEVEL_NAMES)
        asked["run"] = asked.get("run") or 0
        earned = levels[min(asked["run"] // RIGHT_A_LEVEL, len(levels) - 1)]
        return asked | {"level_now": asked.get("level") or earned}
