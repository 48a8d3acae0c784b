"""What the pages of other parts show of this one."""

from django.template import Context, Library

from games.learn.daily.presenters import Today, present_today
from games.learn.daily.selectors import today_for

register = Library()


@register.simple_tag(takes_context=True)
def todays_challenge(context: Context) -> Today:
    request = context["request"]
    return present_today(request.user.pk, today_for(request))
