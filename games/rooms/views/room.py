"""Reading a room: its page, its state, and the poll that stands in for a socket."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import asdict

from django.db import OperationalError
from django.forms import BoundField
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.module_loading import import_string
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.access import roles
from games.access.presence import IDLE, presence_in
from games.access.roles import Who
from games.access.room_lookup import room_at
from games.identity.guests import usual_name
from games.identity.visitors import person_of
from games.models import Room
from games.rooms.chat.selectors import last_chat_in
from games.rooms.forms.options import OptionsForm
from games.rooms.presenters.presence import present_presence
from games.rooms.presenters.room import RoomPage, present_room
from games.rooms.presenters.state import state_json
from games.rooms.services import visits
from games.rules.scoring import FACES
from games.table.presenters.arena import Draft
from games.table.presenters.hints import advice_for
from games.table.presenters.table import draw_table
from games.web.addresses import is_local, site_url
from games.web.doors import Door
from games.web.refusals import Refused, Stale, Unsure, as_json

TYPED = ("name", "names", "room_name", "text", "seat", "points")


@require_safe
def room(request: HttpRequest, code: str) -> HttpResponse:
    found = enter(request, code)
    if found.code != code or found.kind.view:
        return redirect(found)
    return room_page(request, found, panel=request.GET.get("panel", ""))


@require_safe
@never_cache
def state(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse(state_json(enter(request, code), request.user.pk))


@Door.POLLS
@require_safe
@never_cache
def poll(request: HttpRequest, code: str) -> HttpResponse:
    found = enter(request, code)
    return poll_reply(
        found, request.user.pk, with_table=request.GET.get("version") != str(found.version)
    )


def enter(request: HttpRequest, code: str) -> Room:
    """The room at a code, with the visitor counted as present in it."""
    found = room_at(request, code)
    if found.kind.view:  # Nobody is waited for where there is no table.
        return found
    # A full disk should not stop anyone from looking.
    with suppress(OperationalError):
        if visits.count_page_as_present(
            room=found, who=request.user.pk, hidden=_is_hidden(request)
        ):
            return room_at(request, code)
    return found


def poll_reply(
    room: Room, who: Who, *, with_table: bool = True, refusal: Refused | None = None
) -> JsonResponse:
    """What a socket would have said."""
    reply: dict[str, object] = {"version": room.version}
    if not room.kind.view:
        patch = present_presence(room, who, presence_in(room), last_chat_in(room))
        reply["presence"] = asdict(patch)
    if with_table and not room.kind.view:
        reply["html"] = draw_table(room, advice_for(room.game))
    if refusal:
        reply |= as_json(refusal)
    return JsonResponse(reply, status=refusal.status if refusal else 200)


@never_cache
@ensure_csrf_cookie
def room_page(
    request: HttpRequest,
    room: Room,
    *,
    panel: str = "",
    refusal: Refused | None = None,
    given: Mapping[str, object] | None = None,
) -> HttpResponse:
    """Draw a room, with what was typed into a refused form, or a seat's link that is `given`."""
    if room.kind.view:
        draw: Callable[..., HttpResponse] = import_string(room.kind.view)
        return draw(request, room, panel=panel, refusal=refusal, given=given)
    who, link = request.user.pk, site_url(request, room.get_absolute_url())
    panel, _dash, row = panel.partition("-")  # "room-name" is the sheet "room" with a row unfolded
    if refusal and not (room.kind.has_company and roles.seats_of(room, who)):
        panel = ""
    page = present_room(room, person_of(request), _draft(request, refusal))
    refreshes = _seconds_to_refresh(room, page, panel, refused=bool(refusal))
    if page.you.seats and not refreshes and not _is_hidden(request):
        _stay(room, who)
    context = {
        "room": room,
        "game": room.playing,
        "page": page,
        "panel": panel,
        "row": row or request.POST.get("seat", ""),
        "error": str(refusal or ""),
        "typed": {field: request.POST.get(field, "") for field in TYPED},
        "usual_name": usual_name(person_of(request)),
        "link": link,
        "link_is_local": page.you.host and not room.game and is_local(link),
        "refreshes": refreshes,
        "options": _options(room) if page.you.host else [],
        "given": given,
    }
    return render(request, room.kind.page, context, status=refusal.status if refusal else 200)


def _seconds_to_refresh(room: Room, page: RoomPage, panel: str, *, refused: bool) -> int:
    """Without JavaScript a waiting page refreshes itself, but never one with a field to type in."""
    you = page.you
    if not you.seats:
        waits = (claim := page.newcomers.yours) and not claim.refused and not panel and not refused
        return 10 if waits or panel == "watch" else 0
    if panel or you.to_move or (you.scorer and room.playing and room.playing.real_dice):
        return 0
    return 3 if room.playing and not refused and not page.stalled else 10


def _is_hidden(request: HttpRequest) -> bool:
    """A script says so of a page that is out of sight."""
    return "Page-Hidden" in request.headers


def _stay(room: Room, who: Who) -> None:
    """Without JavaScript this page will not be heard from again until its reader acts."""
    with suppress(OperationalError):
        visits.count_page_as_present(room=room, who=who, lease=IDLE)


def _draft(request: HttpRequest, refusal: Refused | None) -> Draft:
    """A stale move was meant for another turn, so nothing of it is kept."""
    if not refusal or isinstance(refusal, Stale):
        return Draft()
    sure = str(refusal.points) if isinstance(refusal, Unsure) else ""
    keep = [face for face in FACES for sent in request.POST.getlist("keep") if sent == str(face)]
    return Draft(keep, request.POST.get("points", ""), sure)


def _options(room: Room) -> list[BoundField]:
    hints = "" if room.hints is None else room.hints
    values = {"real_dice": "on" if room.real_dice else "off", "timer": room.timer, "hints": hints}
    return list(OptionsForm(initial=values))
