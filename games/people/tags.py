"""What any page takes from the device that asks: a notice of signing out, and the size of text."""

import secrets
from dataclasses import dataclass

from django import template

from games.identity.browsers import browser_of
from games.language.picking import picked_size
from games.models import Person
from games.people.services.links import key_state

register = template.Library()


@dataclass(frozen=True)
class SignedOut:
    why: str  # a `Device.Notice`
    now: Person | None
    page: str  # to come back to


@register.simple_tag(takes_context=True)
def device_notice(context: template.Context) -> SignedOut | None:
    """Only on a page that has asked who is there, so that it never costs a query."""
    request = context.get("request")
    if not request or not (browser := browser_of(request)).was_asked_for:
        return None
    if not (device := browser.device) or not device.notice:
        return None
    page = request.get_full_path() if request.method == "GET" else ""
    return SignedOut(device.notice, device.person, page)


@register.simple_tag(takes_context=True)
def has_large_text(context: template.Context) -> bool:
    """Go by what this browser has picked or, until it has, by what its person once chose."""
    request = context.get("request")
    if picked_size.get() or not request or not (browser := browser_of(request)).was_asked_for:
        return picked_size.get() == "large"
    return bool(browser.device and browser.device.person and browser.device.person.large_text)


@register.inclusion_tag("people/key_fields.html")
def key_fields(person: Person) -> dict[str, str]:
    """Date a form that makes a key, so that sending it again makes no other."""
    return {"once": secrets.token_urlsafe(12), "seen": key_state(person)}
