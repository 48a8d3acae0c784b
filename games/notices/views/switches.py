"""Turning notices on and off."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from games.access.room_lookup import room_at
from games.identity.browsers import browser_of
from games.language.readers import Reader
from games.models import Device, Person, Room
from games.notices.forms import MuteForm, SubscriptionForm
from games.notices.presenters import present_switches
from games.notices.services import subscriptions
from games.notices.tags import is_secure
from games.people.views.me import personal
from games.people.views.signing_in import get_or_post
from games.rooms.views.posting import action
from games.web.errors import wants_json
from games.web.fields import valid
from games.web.limits import Limit
from games.web.refusals import Forbidden, Refused


@get_or_post
@never_cache
def notices(request: HttpRequest) -> HttpResponse:
    device = browser_of(request).device
    if request.method == "POST":
        return _subscribe(request, device)
    if not device or not device.person:
        return redirect("me")
    if wants_json(request):
        # With the token, a script that has no page can renew a subscription.
        on = present_switches(device, None, secure=True).on
        key = subscriptions.push_key().public
        return JsonResponse({"key": key, "on": on, "token": get_token(request)})
    return _page(request, device, _room_in(request))


@personal
def turn_off(request: HttpRequest, person: Person, device: Device) -> HttpResponse:
    room = _room_in(request)
    subscriptions.turn_off(device=device)
    return redirect(room or "notices")


@action("settings")
def mute(request: HttpRequest, room: Room) -> str:
    subscriptions.set_muted(room=room, who=request.user.pk, **valid(MuteForm(request.POST)))
    return "settings"


def _subscribe(request: HttpRequest, device: Device | None) -> HttpResponse:
    room = _room_in(request)
    try:
        asked = valid(SubscriptionForm(request.POST))
    except Refused as refusal:
        if wants_json(request) or not device or not device.person:
            raise
        return _page(request, device, room, refusal)
    if not device or not (person := device.person):
        raise Forbidden(_("Join a room first, and then turn notices on."))
    # A program need not say whom its form was drawn for.
    if request.POST.get("person") not in (None, str(person.pk)):
        raise Refused(
            _("This device is now %(name)s, so nothing more was changed.") % {"name": person}
        )
    Limit.CHANGES.spend(person.pk)
    subscriptions.subscribe(device=device, person=person, reader=Reader.of(request), **asked)
    return JsonResponse({}) if wants_json(request) else redirect(room or "notices")


def _room_in(request: HttpRequest) -> Room | None:
    """The one to lead back to."""
    code = request.GET.get("room")
    return room_at(request, code) if code else None


def _page(
    request: HttpRequest, device: Device, room: Room | None, refusal: Refused | None = None
) -> HttpResponse:
    context = {
        "person": device.person,
        "room": room,
        "switches": present_switches(device, room, secure=is_secure(request)),
        "key": subscriptions.push_key().public,
        "error": str(refusal or ""),
    }
    return render(request, "notices/page.html", context, status=refusal.status if refusal else 200)
