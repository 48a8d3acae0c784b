"""The front page, and the pages that need no room."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.access.room_lookup import room_at
from games.identity.guests import usual_name
from games.identity.visitors import person_of, person_or_guest
from games.models import Person, Room
from games.rooms.forms.rooms import CreateRoomForm, PresetForm
from games.rooms.house_rules.named import BY_TOKEN
from games.rooms.house_rules.presenters.choices import offer
from games.rooms.house_rules.services import save_rules
from games.rooms.presenters.home import Typed, present_my_rooms
from games.rooms.presenters.how_to_play import present_how_to_play
from games.rooms.services import rooms, seats
from games.rooms.views.room import enter
from games.table.bots import BOTS
from games.table.services import lineup
from games.web.addresses import address_of
from games.web.errors import wants_json
from games.web.fields import valid
from games.web.limits import Limit
from games.web.refusals import Malformed, Refused


@require_safe
def home(request: HttpRequest) -> HttpResponse:
    if "code" not in request.GET:
        return _home_page(request)
    try:
        return redirect(room_at(request, request.GET["code"]))
    except Refused as refusal:
        if wants_json(request):
            raise
        return _home_page(request, refusal.status, code_error=str(refusal))


def create_room(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return redirect("home")
    if BY_TOKEN in request.POST.get("preset", ""):  # Any rules at all, which must be judged.
        Limit.PREVIEWS.spend(address_of(request))
    try:
        form = CreateRoomForm(request.POST, usual_name=usual_name(person_of(request)))
        name = valid(form)["name"]
        Limit.ROOMS.spend(address_of(request))
        with person_or_guest(request, name) as person:
            room = rooms.already_made(person=person, made_by=form.fingerprint())
            room = room or _open_room(person, name, form)
    except Refused as refusal:
        if wants_json(request):
            raise
        return _home_page(request, refusal.status, error=str(refusal))
    return redirect(enter(request, room.code))


@require_safe
def how_to_play(request: HttpRequest) -> HttpResponse:
    person_of(request)  # so that the page has their size of text
    code = request.GET.get("room")
    page = present_how_to_play(room_at(request, code) if code else None)
    return render(request, "rooms/how_to_play.html", {"page": page})


def create_room_context(request: HttpRequest) -> dict[str, object]:
    """For the form that makes a room, with what was typed into it if it was refused."""
    try:
        sent = valid(PresetForm(request.POST))["preset"]
    except Malformed:
        sent = None
    offered = offer(request.user.pk, sent)
    return {
        "once": secrets.token_urlsafe(12),
        "typed": Typed(
            name=request.POST.get("name", usual_name(person_of(request))),
            preset=offered.picked,
            room_name=request.POST.get("room_name", ""),
            unhurried=request.POST.get("pace") == "unhurried",
            turn_limit=request.POST.get("turn_limit", ""),
            code=request.GET.get("code", ""),
        ),
        "error": "",
        "only": None,
        "offered": offered,
        "bots": BOTS,
    }


def _open_room(person: Person, name: str, form: CreateRoomForm) -> Room:
    asked, bot = form.cleaned_data, form.cleaned_data["bot"]
    room = rooms.create_room(
        person=person,
        name=name,
        rules=asked["preset"].rules,
        rules_name=asked["preset"].name,
        room_name=asked["room_name"],
        real_dice=not bot and (asked["real_dice"] or asked["keep_score"]),
        only_keeps_score=not bot and asked["keep_score"],
        made_by=form.fingerprint(),
        **form.chosen_pace(),
    )
    save_rules(who=person.pk, chosen=asked["preset"])
    if bot:
        seats.add_bot(room_id=room.pk, who=person.pk, strength=bot)
        lineup.start_game(room_id=room.pk, who=person.pk)
    return room


@never_cache
def _home_page(
    request: HttpRequest, status: int = 200, *, error: str = "", code_error: str = ""
) -> HttpResponse:
    context = {
        **create_room_context(request),
        "error": error,
        "code_error": code_error,
        "my_rooms": present_my_rooms(person_of(request)),
    }
    return render(request, "rooms/home.html", context, status=status)
