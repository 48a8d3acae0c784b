"""Making an event, and the posts of its page and its tables. Its seats' posts are a room's."""

import secrets

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from games.access.room_lookup import room_at
from games.events import forms
from games.events.services import entering, rounds, tables
from games.history.selectors.history import one_for_each_seat
from games.identity.guests import usual_name
from games.identity.visitors import person_of, person_or_guest
from games.models import Room
from games.rooms.forms.seating import NamesForm
from games.rooms.house_rules.named import BY_TOKEN
from games.rooms.house_rules.presenters.choices import own_choices, preset_choices
from games.rooms.services import rooms
from games.rooms.views.posting import action, calling
from games.web.addresses import address_of
from games.web.errors import wants_json
from games.web.fields import NameForm, valid
from games.web.limits import Limit
from games.web.refusals import Refused, Unsure

add = calling(entering.add, NamesForm, "add")
set_up = calling(entering.set_up, forms.SetUpForm)
draw = calling(rounds.draw_round, forms.DrawForm)
take_back = calling(rounds.take_back, forms.RoundForm)
bell = calling(rounds.ring_bell)
end = calling(rounds.set_ended, forms.EndForm)
swap = calling(tables.swap, forms.SwapForm, "people")
seat_latecomer = calling(tables.seat_latecomer, forms.LatecomerForm, "people")


def new_event(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _form_page(request)
    try:
        if BY_TOKEN in request.POST.get("preset", ""):  # Any rules at all, which must be judged.
            Limit.PREVIEWS.spend(address_of(request))
        asked = valid(form := forms.NewEventForm(request.POST))
        Limit.ROOMS.spend(address_of(request))
        with person_or_guest(request, asked["name"]) as person:
            hall = rooms.already_made(person=person, made_by=form.fingerprint())
            chosen = {key: asked[key] for key in ("name", "event_name", "table_size", "real_dice")}
            hall = hall or entering.create_event(
                person=person, rules=asked["preset"], made_by=form.fingerprint(), **chosen
            )
    except Refused as refusal:
        if wants_json(request):
            raise
        return _form_page(request, refusal)
    return redirect(hall)


@action(limited=False)
def join(request: HttpRequest, hall: Room) -> None:
    """A whole hall may join within a minute, so newcomers count only as new guests."""
    if request.user.pk:
        Limit.CHANGES.spend(request.user.pk)
    name = valid(NameForm(request.POST))["name"]
    with person_or_guest(request, name) as person:
        entering.join(room_id=hall.pk, who=person.pk, name=name)


def hand_in(request: HttpRequest, code: str) -> HttpResponse:
    if request.method == "POST":
        return _take_scores(request, code)
    return _scores_page(request, room_at(request, code))


@never_cache
def _scores_page(request: HttpRequest, table: Room, refusal: Refused | None = None) -> HttpResponse:
    game = tables.check_hand_in(table, request.user.pk)
    typed = dict(zip(request.POST.getlist("seat"), request.POST.getlist("score"), strict=False))
    kept = [str(one.score) if game.finished else "" for one in game.state.players]
    players = one_for_each_seat([one for one in game.lineup if not one.struck])
    context = {
        "room": table,
        "rows": [(one, typed.get(str(one.seat_id), kept[one.index])) for one in players],
        "winner": request.POST.get("winner", ""),
        "error": str(refusal or ""),
        "asks": isinstance(refusal, Unsure),
    }
    return render(
        request, "events/hand_in.html", context, status=refusal.status if refusal else 200
    )


@action(refused=_scores_page)
def _take_scores(request: HttpRequest, table: Room) -> None:
    asked, scores = valid(forms.HandInForm(request.POST)), forms.read_scores(request.POST)
    tables.hand_in(room_id=table.pk, who=request.user.pk, scores=scores, **asked)


@never_cache
def _form_page(request: HttpRequest, refusal: Refused | None = None) -> HttpResponse:
    first, *rest = sorted(preset_choices(), key=lambda one: one.key != forms.FIRST_OFFERED)
    usual = {
        "name": usual_name(person_of(request)),
        "preset": first.key,
        "table_size": str(forms.USUAL_SIZE),
    }
    usual |= {"event_name": "", "real_dice": ""}
    context = {
        "typed": {field: request.POST.get(field, value) for field, value in usual.items()},
        "first": first,
        "others": own_choices(request.user.pk) + rest,
        "sizes": forms.SIZES,
        "once": secrets.token_urlsafe(12),
        "error": str(refusal or ""),
    }
    return render(request, "events/new.html", context, status=refusal.status if refusal else 200)
