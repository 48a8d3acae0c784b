"""Letting a socket in: the same session, language and room lookup as a page's."""

from dataclasses import dataclass
from importlib import import_module
from io import BytesIO
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import auth
from django.core.handlers.asgi import ASGIRequest
from django.utils.translation import get_language_from_request
from django.utils.translation import gettext as _

from games import access
from games.access import Who
from games.limits import Limit
from games.numbers import separator_of
from games.refusals import Forbidden, TooMany
from games.selectors.presence import connections_in
from games.views.visitors import address_of, room_at

MOST_FOR_A_PERSON = 10  # sockets in one room
MOST_ONLOOKERS = 200  # beyond this many sockets in a room, only members get one


@dataclass(slots=True)
class Viewer:
    room_id: int
    code: str
    who: Who
    member: bool
    language: str
    separator: str


def admit(scope: Any) -> Viewer:
    request = ASGIRequest(scope | {"method": "GET"}, BytesIO())
    if not _from_this_site(request):
        raise Forbidden(_("A socket can only be opened from this site."))
    Limit.SOCKETS.spend(address_of(request))
    sessions = import_module(settings.SESSION_ENGINE)
    request.session = sessions.SessionStore(request.COOKIES.get(settings.SESSION_COOKIE_NAME))
    request.user = auth.get_user(request)
    room, who = room_at(request, scope["url_route"]["kwargs"]["code"]), request.user.pk
    member = bool(access.seats_of(room, who))
    connected = connections_in(room.pk)
    if (who and connected.count(who) >= MOST_FOR_A_PERSON) or (
        not member and len(connected) >= MOST_ONLOOKERS
    ):
        raise TooMany(_("This room has too many connections."))
    language = get_language_from_request(request)
    return Viewer(room.pk, room.code, who, member, language, separator_of(request))


def _from_this_site(request: ASGIRequest) -> bool:
    """Browsers always send an Origin. A program that sends none borrows nobody's cookie."""
    origin = request.headers.get("Origin")
    if origin is None or origin == settings.PUBLIC_URL:
        return True
    try:
        return urlsplit(origin).netloc.lower() == request.headers.get("Host", "?").lower()
    except ValueError:
        return False
