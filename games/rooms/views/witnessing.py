"""Asking for a seat, vouching for who asks, a seat's link, and undoing any of it."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from games.access import seat_rights
from games.access.offers import why_not
from games.identity.visitors import person_of, person_or_guest
from games.models import Room
from games.rooms.forms import rooms as forms
from games.rooms.forms.fields import arguments
from games.rooms.selectors import find_seat_link
from games.rooms.services import witnessing
from games.rooms.views.posting import action, calling
from games.rooms.views.room import room_page
from games.web.addresses import address_of, is_local, site_url
from games.web.errors import wants_json
from games.web.fields import valid
from games.web.limits import Limit
from games.web.refusals import saving

withdraw_claim = calling(witnessing.withdraw_claim)
answer = calling(witnessing.answer, forms.AnswerForm)
veto = calling(witnessing.veto, forms.HolderForm)
shut_out = calling(witnessing.shut_out, forms.HolderForm, "people")


@action()
def ask(request: HttpRequest, room: Room) -> None:
    seat = seat_rights.require_seat(room, valid(forms.SeatForm(request.POST))["seat"])
    with person_or_guest(request, seat.name) as person:
        witnessing.ask(room_id=room.pk, who=person.pk, seat_id=seat.pk)


@action()
def accept(request: HttpRequest, room: Room) -> None:
    witnessing.accept(room=room, who=request.user.pk, **arguments(forms.HolderForm(request.POST)))


@action("people")
def make_link(request: HttpRequest, room: Room) -> HttpResponse:
    seat_id = valid(forms.SeatForm(request.POST))["seat"]
    token = witnessing.make_link(room=room, who=request.user.pk, seat_id=seat_id)
    link = site_url(request, reverse("seat_link", args=[token]))
    if wants_json(request):
        return JsonResponse({"link": link})
    given = {"seat": seat_rights.require_seat(room, seat_id), "link": link, "local": is_local(link)}
    return room_page(request, room, panel="give", given=given)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def follow_link(request: HttpRequest, token: str) -> HttpResponse:
    """Ask, and take the seat only at a POST, so that a chat app's preview spends nothing."""
    who = person.pk if (person := person_of(request)) else None
    link = find_seat_link(token)
    if link and who in link.seat.room.holders.people(link.seat):
        return redirect(link.seat.room)
    link = witnessing.require_usable(link)
    seat, room = link.seat, link.seat.room
    if request.method != "POST":
        context = {"seat": seat, "why_not": why_not(seat_rights.check_claim, room, who, seat)}
        return render(request, "rooms/seat_link.html", context | {"room": room})
    Limit.CHANGES.spend(who or address_of(request))
    with saving(), person_or_guest(request, seat.name) as person:
        witnessing.use_link(room_id=room.pk, who=person.pk, token=token)
    return redirect(room)
