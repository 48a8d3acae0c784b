"""Finding a room, by its id or by a code that it has or had."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.access import roles
from games.models import Room
from games.names import CODE_LENGTH, read_code
from games.web.addresses import address_of
from games.web.limits import Limit
from games.web.refusals import Forbidden, NotFound


def rooms() -> QuerySet[Room]:
    """One query reads a room with its game, so that the two always agree."""
    return Room.objects.select_related("game")


def find_room(code: str) -> Room | None:
    return rooms().filter(code=code).first()


def room_with_id(room_id: int) -> Room | None:
    return rooms().filter(pk=room_id).first()


def room_at(request: HttpRequest, text: str) -> Room:
    """Find the room at a code, and refuse a route under it that its kind does not have."""
    room, match = _room_for(request, text), request.resolver_match
    if match and match.route.startswith("r/") and not room.kind.has_route(match.url_name):
        raise Forbidden(_("That cannot be done here. An event is run from its own page."))
    return room


def _room_for(request: HttpRequest, text: str) -> Room:
    """Find the room that a code leads this visitor to. Guessing soon shuts out all but members."""
    code, who = read_code(text), request.user.pk
    room = old = None
    if len(code) == CODE_LENGTH:
        room = find_room(code)
        old = None if room else rooms().filter(old_links__code=code).first()
    known = room or old
    if known and (roles.is_owner(known, who) or roles.seats_of(known, who)):
        return known
    Limit.WRONG_CODES.check(address_of(request))
    if room:
        if room.kind.why_no_visitors:
            raise Forbidden(room.kind.why_no_visitors)
        return room
    Limit.WRONG_CODES.spend(address_of(request))
    if old:
        raise NotFound(_("The host has replaced this invite link. Ask them for the new one."))
    raise NotFound(_("There is no room with that code. Check it, or ask for the link again."))
