"""Reading a room: its page, its state, and the poll that stands in for a socket."""

from contextlib import suppress

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.common import access
from games.common.presence import presence_in
from games.common.refusals import Refused
from games.common.visitors import is_local, room_at, site_url
from games.models import Room
from games.rooms.forms.house_rules import RulesForm
from games.rooms.forms.rooms import OptionsForm
from games.rooms.presenters.room import present_room, present_state
from games.rooms.selectors import last_chat_in
from games.rooms.services import visits
from games.table.presenters.push import live_table, presence_stamp


@require_safe
def room(request: HttpRequest, code: str) -> HttpResponse:
    found = enter(request, code)
    if found.code != code:
        return redirect(found)
    return room_page(request, found, panel=request.GET.get("panel", ""))


@require_safe
@never_cache
def state(request: HttpRequest, code: str) -> HttpResponse:
    return JsonResponse(present_state(enter(request, code), request.user.pk))


@require_safe
@never_cache
def poll(request: HttpRequest, code: str) -> HttpResponse:
    found = enter(request, code)
    return poll_reply(request, found, with_table=request.GET.get("version") != str(found.version))


def enter(request: HttpRequest, code: str) -> Room:
    """The room at a code, with the visitor counted as present in it."""
    found = room_at(request, code)
    # A full disk should not stop anyone from looking.
    with suppress(OperationalError):
        if visits.count_page_as_present(room=found, who=request.user.pk):
            return room_at(request, code)
    return found


def poll_reply(
    request: HttpRequest, room: Room, *, with_table: bool = True, refusal: Refused | None = None
) -> JsonResponse:
    """What a socket would have said."""
    reply = {"version": room.version, "presence": presence_stamp(room, presence_in(room.pk))}
    if with_table:
        reply["html"] = live_table(room)
    if access.seats_of(room, request.user.pk):
        reply["chat"] = last_chat_in(room)
    if refusal:
        reply["error"] = str(refusal)
    return JsonResponse(reply, status=refusal.status if refusal else 200)


@never_cache
@ensure_csrf_cookie
def room_page(
    request: HttpRequest, room: Room, *, panel: str = "", refusal: Refused | None = None
) -> HttpResponse:
    """After a refusal, the form that was sent shows again what was typed into it."""
    link = site_url(request, room.get_absolute_url())
    if refusal and not _may_open(panel, room, request.user.pk):
        panel = ""
    context = present_room(room, request.user.pk) | {
        "panel": panel,
        "error": str(refusal or ""),
        "link": link,
    }
    # Without JavaScript a waiting page refreshes itself, but never under someone's typing.
    if not (panel or context["mine"]) and (context["member"] or room.playing):
        context["refreshes"] = 3 if room.playing and context["member"] and not refusal else 10
    if context["owner"] and not room.playing:
        context["link_is_local"] = is_local(link)
        edited = refusal and panel == "rules" and "preset" not in request.POST
        context["rules_form"] = RulesForm(request.POST if edited else None, initial=room.rules)
        context["options_form"] = OptionsForm(
            request.POST if refusal and panel == "options" else None, initial=vars(room)
        )
    return render(request, "rooms/page.html", context, status=refusal.status if refusal else 200)


def _may_open(panel: str, room: Room, who: access.Who) -> bool:
    if panel in ("rules", "options"):
        return access.is_owner(room, who) and not room.playing
    return bool(access.seats_of(room, who))
