"""What any page takes from the device that asks: a notice of signing out, and the size of text."""

from dataclasses import dataclass

from django import template

from games.identity.browsers import browser_of
from games.models import Device, Person

register = template.Library()


@dataclass(frozen=True)
class SignedOut:
    by_password: bool  # else its person was deleted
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
    return SignedOut(device.notice == Device.Notice.PASSWORD_CHANGED, device.person, page)


@register.simple_tag(takes_context=True)
def text_size(context: template.Context) -> str:
    """Likewise."""
    request = context.get("request")
    if not request or not (browser := browser_of(request)).was_asked_for:
        return ""
    person = browser.device and browser.device.person
    return "large-text" if person and person.large_text else ""
