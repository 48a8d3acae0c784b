"""The page on which a host chooses the rules, and the page that a link to rules opens.

All that is being edited travels in the form. Each button but Save posts a draft, which stores
nothing and is answered with the page as it then is.
"""

from contextlib import suppress
from datetime import timedelta

from django.db import OperationalError
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.access import roles
from games.access.presence import IDLE
from games.access.room_lookup import room_at
from games.models import Room
from games.rooms.forms.rooms import PresetForm
from games.rooms.house_rules import services
from games.rooms.house_rules.forms.draft import BUILDING, after_button
from games.rooms.house_rules.forms.layout import lay_out
from games.rooms.house_rules.forms.rules import RulesForm, as_posted
from games.rooms.house_rules.named import NamedRules, read_token
from games.rooms.house_rules.presenters.choices import choice_of, own_choices, preset_choices
from games.rooms.house_rules.presenters.news import changes_since
from games.rooms.house_rules.presenters.preview import present_preview
from games.rooms.services import visits
from games.rooms.views.home import create_room_context
from games.rooms.views.posting import action
from games.rooms.views.room import room_page
from games.web.addresses import address_of, is_local, site_url
from games.web.errors import wants_json
from games.web.fields import valid
from games.web.limits import Limit
from games.web.refusals import Malformed, Refused, TooMany

# Without JavaScript, the form is not heard from again until one of its buttons is pressed.
FILLING_IN = timedelta(minutes=20)


def rules(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        return _save(request, code)
    room = room_at(request, code)
    roles.require_company(room)
    if room.playing or not roles.acts_as_host(room, request.user.pk):
        return redirect(room)
    if request.method == "HEAD":  # the page's sign of life
        _stay(request, room)
        return HttpResponse()
    return _form_page(request, room, _as_they_are(room))


def draft(request: HttpRequest, code: str) -> HttpResponse:
    """Show the form again, after a button or an edit. Nothing is saved."""
    room = room_at(request, code)
    if request.method != "POST":
        return redirect("set_rules", room.code)
    roles.require_member(room, request.user.pk)
    roles.require_company(room)
    try:
        Limit.PREVIEWS.spend(address_of(request))
        return _form_page(request, room, after_button(request.POST))
    except Refused as refusal:
        if wants_json(request):
            raise
        if "add" in request.POST and isinstance(refusal, Malformed):
            return _form_page(request, room, request.POST, not_added=str(refusal))
        return _form_page(request, room, request.POST, refusal)


@require_safe
@never_cache
def shared(request: HttpRequest, token: str) -> HttpResponse:
    Limit.PREVIEWS.spend(address_of(request))
    chosen = read_token(token)
    context = {
        **create_room_context(request),
        **_preview(request, chosen),
        "only": choice_of(chosen),
    }
    return render(request, "rooms/house_rules/shared.html", context)


def _refused(request: HttpRequest, room: Room, refusal: Refused) -> HttpResponse:
    """Hand back what was typed, even to someone who is no longer the host."""
    who, sent = request.user.pk, request.POST
    typed = "preset" not in sent and roles.acts_as_host(room, who)
    if room.kind.has_company and (typed or ("seen" in sent and roles.seats_of(room, who))):
        return _form_page(request, room, sent, refusal)
    return room_page(request, room, refusal=refusal)


@action(refused=_refused)
def _save(request: HttpRequest, room: Room) -> None:
    roles.require_host(room, request.user.pk)
    if "preset" in request.POST:
        chosen = valid(PresetForm(request.POST))["preset"]
    else:
        chosen = RulesForm(request.POST).to_save()
    seen = request.POST.get("seen_now") or request.POST.get("seen", "")
    services.set_rules(room_id=room.pk, who=request.user.pk, chosen=chosen, seen=seen)


@never_cache
def _form_page(
    request: HttpRequest,
    room: Room,
    data: QueryDict,
    refusal: Refused | None = None,
    *,
    not_added: str = "",
) -> HttpResponse:
    _stay(request, room)
    judged = not isinstance(refusal, TooMany)
    form = RulesForm(data, judged=judged)
    form.is_valid()
    now = NamedRules.of(room)
    stale = judged and services.is_stale(room, data.get("seen", "")) and form.chosen != now
    context = {
        "room": room,
        "form": form,
        "layout": lay_out(form),
        "seen": data.get("seen") or now.token,
        "newer": changes_since(data.get("seen", ""), now) if stale else None,
        "now": now.token,
        "error": str(refusal or ""),
        "not_added": not_added,
        "building": bool(data.get("tapped") or request.POST.keys() & BUILDING),
        "starts": own_choices(request.user.pk) + preset_choices(),
        **(_preview(request, form.chosen) if form.chosen else {"preview": None}),
    }
    status = refusal.status if refusal else 400 if not_added else 200
    return render(request, "rooms/house_rules/page.html", context, status=status)


def _stay(request: HttpRequest, room: Room) -> None:
    with suppress(OperationalError):
        lease = IDLE if "live" in request.GET else FILLING_IN
        visits.stay(room=room, who=request.user.pk, lease=lease)


def _as_they_are(room: Room) -> QueryDict:
    now = NamedRules.of(room)
    return as_posted(now, seen=now.token)


def _preview(request: HttpRequest, chosen: NamedRules) -> dict[str, object]:
    link = site_url(request, chosen.path)
    return {"preview": present_preview(chosen), "link": link, "is_local": is_local(link)}
