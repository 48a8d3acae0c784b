"""What the pages of other parts show of this one."""

from django.template import Context, Library

from games.history.zones import today_for
from games.learn.coach.presenters import coach_line
from games.learn.daily.presenters import Today, present_today
from games.learn.practice.habits import NamedHabit, present_habit
from games.learn.practice.selectors import costliest_habit_of
from games.web.long_work import in_worker

register = Library()


@register.simple_tag(takes_context=True)
def todays_challenge(context: Context) -> Today:
    request = context["request"]
    return present_today(request.user.pk, today_for(request))


@register.simple_tag(takes_context=True)
def costliest_habit(context: Context) -> NamedHabit | None:
    found = in_worker(costliest_habit_of, context["request"].user.pk)
    return present_habit(found) if found else None


register.simple_tag(coach_line)
