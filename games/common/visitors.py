"""Who is asking, and from where. Pages and sockets both begin here."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from ipaddress import IPv6Address, IPv6Network
from typing import Any

from django.conf import settings
from django.db import transaction
from django.forms import BaseForm
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.common import access, devices
from games.common.browsers import browser_of
from games.common.guests import create_guest
from games.common.limits import Limit
from games.common.refusals import Malformed, NotFound
from games.common.room_lookup import find_room, room_once_at
from games.models import Person, Room
from games.names import CODE_LENGTH, read_code


def person_of(request: HttpRequest) -> Person | None:
    return request.user if isinstance(request.user, Person) else None


def address_of(request: HttpRequest) -> str:
    """What a limit is counted against. One IPv6 household has a whole /64 to choose from."""
    address = str(request.META.get("REMOTE_ADDR"))
    with suppress(ValueError):
        ipv6 = IPv6Address(address)
        return str(ipv6.ipv4_mapped or IPv6Network((int(ipv6), 64), strict=False))
    return address


def site_url(request: HttpRequest, path: str) -> str:
    """A link for other devices."""
    return settings.PUBLIC_URL + path if settings.PUBLIC_URL else request.build_absolute_uri(path)


@contextmanager
def person_or_guest(request: HttpRequest, name: str) -> Iterator[Person]:
    """Who is asking, for one transaction. A new guest is kept only if that goes through."""
    if person := person_of(request):
        with transaction.atomic():
            yield person
        return
    Limit.GUESTS.spend(address_of(request))
    browser = browser_of(request)
    with transaction.atomic():
        device = devices.claim(browser.secret)
        # The same post, sent twice at once, may have got here first.
        guest = device.person or create_guest(name=name)
        devices.give(device, guest)
        yield guest
    browser.device, request.user = device, guest


def room_at(
    request: HttpRequest, text: str, find: Callable[[str], Room | None] = find_room
) -> Room:
    """The room that a code leads this visitor to. Guessing soon shuts out all but members."""
    code, who = read_code(text), request.user.pk
    room = old = None
    if len(code) == CODE_LENGTH:
        room = find(code)
        old = None if room else room_once_at(code)
    known = room or old
    if known and (access.is_owner(known, who) or access.seats_of(known, who)):
        return known
    if old and access.is_former_host(old, who):
        return old
    Limit.WRONG_CODES.check(address_of(request))
    if room:
        access.require_challenger(room, who)
        return room
    Limit.WRONG_CODES.spend(address_of(request))
    if old:
        raise NotFound(_("The host has replaced this invite link. Ask them for the new one."))
    raise NotFound(_("There is no room with that code. Check it, or ask for the link again."))


def valid(form: BaseForm) -> dict[str, Any]:
    """A form's values, or a refusal in the words of its first error."""
    if form.is_valid():
        return form.cleaned_data
    raise Malformed(next(iter(form.errors.values()))[0])
