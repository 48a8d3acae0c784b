"""Letting a socket in: the same device, language and room lookup as a page's."""

from collections.abc import Collection
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.db.models import Exists, OuterRef
from django.utils.translation import gettext as _

from games.access import roles
from games.access.presence import connections_in
from games.access.roles import Who
from games.access.room_lookup import room_at
from games.identity.browsers import browser_of
from games.language.readers import Reader
from games.models import Device, Holder, Visit
from games.rooms.services import visits
from games.web.addresses import address_of
from games.web.limits import Limit
from games.web.refusals import Forbidden, TooMany

MOST_FOR_A_PERSON = 10  # sockets in one room
MOST_ONLOOKERS = 200  # beyond this many sockets in a room, only members get one


@dataclass(eq=False, slots=True)
class Viewer:
    room_id: int
    code: str
    who: Who
    member: bool
    reader: Reader
    visit: int
    device: int | None  # what the person's rights rest on


def handshake(scope: Any) -> ASGIRequest:
    return ASGIRequest(scope | {"method": "GET"}, BytesIO())


def admit(scope: Any) -> Viewer:
    request = handshake(scope)
    if not _from_this_site(request):
        raise Forbidden(_("A socket can only be opened from this site."))
    Limit.SOCKETS.spend(address_of(request))
    browser = browser_of(request)
    request.user = browser.user()
    route = scope["url_route"]["kwargs"]
    room = room_at(request, route["code"])
    if route.get("tv"):
        roles.require_company(room)
    who = None if route.get("tv") else request.user.pk
    member = bool(roles.seats_of(room, who))
    if settings.RATE_LIMITS and _is_crowded(room.pk, who, member=member):
        raise TooMany(_("This room has too many connections."))
    return Viewer(
        room_id=room.pk,
        code=room.code,
        who=who,
        member=member,
        reader=Reader.of(request),
        # Counted in the same call, so that sockets which come together cannot all slip in.
        visit=visits.connect(room=room, who=who, hidden="hidden" in request.GET),
        device=browser.device.pk if browser.device and not route.get("tv") else None,
    )


def outdated(viewers: Collection[Viewer]) -> set[Viewer]:
    """Those who would no longer be admitted as they were. It takes two queries for any number."""
    seats = Holder.objects.of_members().filter(
        seat__room=OuterRef("room"), person=OuterRef("person")
    )
    standing = set(
        Visit.objects.filter(pk__in=[viewer.visit for viewer in viewers]).values_list(
            "pk", "room__code", Exists(seats)
        )
    )
    devices = Device.objects.filter(pk__in=[one.device for one in viewers if one.device])
    people: dict[int | None, Who] = dict(devices.values_list("pk", "person"))
    return {
        viewer
        for viewer in viewers
        if (viewer.visit, viewer.code, viewer.member) not in standing
        or people.get(viewer.device) != viewer.who
    }


def denial(status: int, reason: str) -> Any:
    """Make the message that refuses a handshake. Servers other than `serve` send a plain 403."""
    return {"type": "websocket.close", "status": status, "reason": reason}


def _is_crowded(room_id: int, who: Who, *, member: bool) -> bool:
    connected = connections_in(room_id)
    if who and connected.count(who) >= MOST_FOR_A_PERSON:
        return True
    return not member and len(connected) >= MOST_ONLOOKERS


def _from_this_site(request: ASGIRequest) -> bool:
    """Check the Origin. Browsers always send one, and a program borrows nobody's cookie."""
    origin = request.headers.get("Origin")
    if origin is None or origin == settings.PUBLIC_URL:
        return True
    try:
        return urlsplit(origin).netloc.lower() == request.headers.get("Host", "?").lower()
    except ValueError:
        return False
