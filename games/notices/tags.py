"""What a room's page, which stands below notices, shows of them."""

from django import template
from django.http import HttpRequest

from games.access import roles
from games.identity.browsers import browser_of
from games.models import Room
from games.notices.presenters import Switches, present_switches, tag_of
from games.web.addresses import is_local, site_url

register = template.Library()
register.filter("notice_tag", tag_of)


@register.simple_tag(takes_context=True)
def notices_in(context: template.Context, room: Room | None) -> Switches | None:
    """Return how notices stand for a member of a room or, without a room, for anyone."""
    request = context["request"]
    device = browser_of(request).device
    if not device or not device.person_id:
        return None
    if room and not (room.kind.has_company and roles.seats_of(room, device.person_id)):
        return None
    return present_switches(device, room, secure=is_secure(request))


def is_secure(request: HttpRequest) -> bool:
    """As browsers mean it, which takes in the computer that serves the site."""
    address = site_url(request, "/")
    return address.startswith("https:") or is_local(address)
