"""For a room's page: above all, marking a part with the fact of presence that it depends on."""

from django.template import Context, Library
from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.rooms.forms.pace import TURN_LIMITS
from games.rooms.presenters.presence import absence_in

register = Library()
register.filter("absence", absence_in)


@register.simple_tag(takes_context=True)
def shown_if(context: Context, fact: str, seat: int | None = None) -> SafeString:
    """`<p {% shown_if "away" seat.pk %}>`"""
    name = f"{fact}-{seat}" if seat else fact
    hidden = "" if name in context["page"].presence.facts else " hidden"
    return format_html('data-if="{}"{}', name, hidden)


@register.simple_tag(takes_context=True)
def hidden_if(context: Context, fact: str, seat: int | None = None) -> SafeString:
    name = f"{fact}-{seat}" if seat else fact
    hidden = " hidden" if name in context["page"].presence.facts else ""
    return format_html('data-unless="{}"{}', name, hidden)


@register.simple_tag
def turn_limits() -> list[int]:
    return [days for days in TURN_LIMITS if days]
