"""Habits in words, and in a link."""

from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.learn.practice.selectors import Costliest
from games.rules.scoring import DICE
from games.strategy.puzzles import Habit

_COUNTS = range(1, DICE + 1)
HABITS = {
    "greedy": Habit("greedy"),
    "picky": Habit("picky"),
    **{f"early-{dice}": Habit("early", dice) for dice in _COUNTS},
    **{f"late-{dice}": Habit("late", dice) for dice in _COUNTS},
}


@dataclass(frozen=True)
class NamedHabit:
    key: str
    words: str
    times: int
    games: int


def present_habit(found: Costliest) -> NamedHabit:
    key = next(key for key, habit in HABITS.items() if habit == found.habit)
    return NamedHabit(key, habit_in_words(found.habit), found.times, found.games)


def habit_in_words(habit: Habit) -> str:
    count = habit.dice
    return {
        "early": ngettext(
            "You bank too early with %(count)d die left.",
            "You bank too early with %(count)d dice left.",
            count,
        ),
        "late": ngettext(
            "You roll on too long with %(count)d die left.",
            "You roll on too long with %(count)d dice left.",
            count,
        ),
        "greedy": _("You keep dice that are better thrown back."),
        "picky": _("You throw back dice that are better kept."),
    }[habit.fault] % {"count": count}
