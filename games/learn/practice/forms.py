from dataclasses import dataclass

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.learn.practice.habits import HABITS
from games.rooms.house_rules.named import NamedRules
from games.strategy.puzzles import Habit

LEVEL_NAMES = {
    "clear": pgettext_lazy("how hard a position is", "Clear"),
    "tricky": pgettext_lazy("how hard a position is", "Tricky"),
    "subtle": pgettext_lazy("how hard a position is", "Subtle"),
}
RIGHT_A_LEVEL = 3


@dataclass(frozen=True)
class Course:
    """What is being practised. It travels in the address, so a newcomer needs no cookie."""

    chosen: NamedRules
    level: str
    habit: Habit | None
    run: int  # right answers in a row
    own_first: bool  # Someone who has chosen the rules or the level gets only made-up positions.

    @property
    def level_now(self) -> str:
        """With no level chosen, it rises with a run of right answers."""
        levels = list(LEVEL_NAMES)
        return self.level or levels[min(self.run // RIGHT_A_LEVEL, len(levels) - 1)]


class CourseForm(forms.Form):
    level = forms.ChoiceField(
        choices=LEVEL_NAMES,
        required=False,
        error_messages={"invalid_choice": _("There is no level called “%(value).20s”.")},
    )
    habit = forms.ChoiceField(
        choices={key: key for key in HABITS},
        required=False,
        error_messages={"invalid_choice": _("There is no habit called “%(value).20s”.")},
    )
    run = forms.IntegerField(min_value=0, max_value=10**6, required=False)
