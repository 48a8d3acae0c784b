"""How any post of a room's page is answered."""

from collections.abc import Callable
from functools import wraps
from urllib.parse import urlencode

from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from games.access import roles
from games.models import Room
from games.rooms.forms.fields import arguments
from games.rooms.services import visits
from games.rooms.views.room import enter, poll_reply, room_page
from games.web.addresses import address_of
from games.web.errors import wants_json
from games.web.limits import Limit
from games.web.refusals import DATABASE_DOWN, Refused, saving

# It may name a panel to come back to, as the form's address may, or give a reply of its own.
Action = Callable[[HttpRequest, Room], str | HttpResponse | None]
View = Callable[[HttpRequest, str], HttpResponse]
RefusalPage = Callable[[HttpRequest, Room, Refused], HttpResponse]


def action(
    panel: str = "",
    *,
    limited: bool = True,
    is_move: bool = False,
    needs_company: bool = True,
    refused: RefusalPage | None = None,
) -> Callable[[Action], View]:
    """Lead back to the room. A refusal shows there, in the form's panel, or else by `refused`."""

    def decorate(act: Action) -> View:
        @wraps(act)
        def view(request: HttpRequest, code: str) -> HttpResponse:
            if request.method != "POST":
                url = enter(request, code).get_absolute_url()
                return redirect(f"{url}?{request.GET.urlencode()}".rstrip("?"))
            with saving():
                room, refusal, back_to = enter(request, code), None, None
                try:
                    if needs_company:
                        roles.require_company(room)
                    if limited:
                        Limit.CHANGES.spend(request.user.pk or address_of(request))
                    back_to = act(request, room)
                except Refused as caught:
                    refusal = caught
            if refusal:
                return _refused(request, code, refusal, panel, refused)
            if isinstance(back_to, HttpResponse):
                return back_to
            return _accepted(request, room, back_to or request.GET.get("back"), is_move=is_move)

        return view

    return decorate


def _accepted(
    request: HttpRequest, room: Room, panel: str | None, *, is_move: bool
) -> HttpResponse:
    """The change is saved, and the reply says so even if the database has failed since."""
    try:
        # A new guest is now present. An old link leads to the new one only for a member.
        room = enter(request, room.code)
        if room.playing and not is_move:
            visits.note_activity(room_id=room.pk, who=request.user.pk)
        if wants_json(request):
            return poll_reply(room, request.user.pk)
        query = f"?{urlencode({'panel': panel})}" if panel else ""
        return redirect(room.get_absolute_url() + query)
    except DATABASE_DOWN:
        return JsonResponse({}) if wants_json(request) else redirect(room)


def _refused(
    request: HttpRequest, code: str, refusal: Refused, panel: str, page: RefusalPage | None
) -> HttpResponse:
    room = enter(request, code)
    if wants_json(request):
        return poll_reply(room, request.user.pk, refusal=refusal)
    if page:
        return page(request, room, refusal)
    return room_page(request, room, panel=panel, refusal=refusal)


def calling(service: Callable[..., None], form: type[Form] = Form, panel: str = "") -> View:
    """Make the view of a service that takes a form's fields."""

    @action(panel)
    def act(request: HttpRequest, room: Room) -> None:
        service(room_id=room.pk, who=request.user.pk, **arguments(form(request.POST)))

    return act
