"""A room on a television. Whoever opens it, it is nobody: it has no seat, and hears no chat."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.access import roles
from games.access.room_lookup import room_at
from games.rooms.presenters.tv import present_tv
from games.rooms.views.room import poll_reply
from games.web.addresses import site_url
from games.web.doors import Door
from games.web.refusals import NotFound


@require_safe
@never_cache
def tv(request: HttpRequest, code: str) -> HttpResponse:
    try:
        room = room_at(request, request.GET.get("code", code))
    except NotFound as refusal:
        # It cannot follow a link that was replaced, or anyone with the old one could.
        return render(request, "rooms/tv_lost.html", {"why": str(refusal)}, status=refusal.status)
    roles.require_company(room)
    if room.code != code:
        return redirect(reverse("tv", args=[room.code]))
    context = {
        "room": room,
        "page": present_tv(room),
        "link": site_url(request, room.get_absolute_url()),
    }
    return render(request, "rooms/tv.html", context)


@Door.POLLS
@require_safe
@never_cache
def poll(request: HttpRequest, code: str) -> HttpResponse:
    room = room_at(request, code)
    roles.require_company(room)
    return poll_reply(room, None, with_table=request.GET.get("version") != str(room.version))
