"""The posts of a room's page. Each reads its form and calls one service."""

from collections.abc import Callable
from functools import wraps

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect

from games.access import access
from games.identity.visitors import person_or_guest
from games.models import Room
from games.rooms.chat import services as chat
from games.rooms.chat.forms import ChatForm
from games.rooms.forms import rooms as forms
from games.rooms.forms.head_starts import HeadStartForm
from games.rooms.forms.options import OptionsForm
from games.rooms.forms.pace import PaceForm
from games.rooms.forms.seating import NamesForm, SeatingForm
from games.rooms.services import (
    claims,
    head_starts,
    hosting,
    looks,
    nudges,
    preferences,
    rooms,
    seating,
    seats,
    visits,
)
from games.rooms.views.room import enter, poll_reply, room_page
from games.table.forms import read_posted_move
from games.table.services import bots, lineup, play, stand_ins
from games.web.addresses import address_of
from games.web.errors import wants_json
from games.web.fields import NameForm, valid
from games.web.limits import Limit
from games.web.refusals import DATABASE_DOWN, Refused, saving

Action = Callable[[HttpRequest, Room], str | None]  # It may name a panel to come back to.
View = Callable[[HttpRequest, str], HttpResponse]
RefusalPage = Callable[[HttpRequest, Room, Refused], HttpResponse]


def action(
    panel: str = "",
    *,
    limited: bool = True,
    is_move: bool = False,
    in_a_daily: bool = False,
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
                    if not in_a_daily:
                        access.require_ordinary(room)
                    if limited:
                        Limit.CHANGES.spend(request.user.pk or address_of(request))
                    back_to = act(request, room)
                except Refused as caught:
                    refusal = caught
            if refusal:
                return _refused(request, code, refusal, panel, refused)
            return _accepted(request, room, back_to, is_move=is_move)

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
        return redirect(room.get_absolute_url() + (f"?panel={panel}" if panel else ""))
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


def _on_a_seat(service: Callable[..., None]) -> View:
    @action("people")
    def act(request: HttpRequest, room: Room) -> None:
        seat = valid(forms.SeatForm(request.POST))["seat"]
        service(room_id=room.pk, who=request.user.pk, seat_id=seat)

    return act


resign = _on_a_seat(play.resign)
leave = _on_a_seat(seats.leave)
remove = _on_a_seat(hosting.remove)
hand_over = _on_a_seat(hosting.hand_over)
let_back = _on_a_seat(hosting.let_back)
seat_newcomer = _on_a_seat(lineup.seat_newcomer)
stand_in = _on_a_seat(stand_ins.stand_in)


@action(limited=False, is_move=True, in_a_daily=True)
def move(request: HttpRequest, room: Room) -> None:
    play.make_move(code=room.code, who=request.user.pk, **read_posted_move(request.POST))


@action(limited=False)
def hurry(request: HttpRequest, room: Room) -> None:
    bots.hurry(room=room, who=request.user.pk)


@action()
def set_speed(request: HttpRequest, room: Room) -> None:
    bots.set_speed(room_id=room.pk, who=request.user.pk, **valid(forms.SpeedForm(request.POST)))


@action("add")
def join(request: HttpRequest, room: Room) -> None:
    name = valid(NameForm(request.POST))["name"]
    with person_or_guest(request, name) as person:
        seats.join(room_id=room.pk, person=person, name=name)


@action("add")
def add_players(request: HttpRequest, room: Room) -> None:
    person = access.require_member(room, request.user.pk)[0].person
    assert person
    seats.add_players(room_id=room.pk, person=person, **valid(NamesForm(request.POST)))


@action("seating")
def set_seating(request: HttpRequest, room: Room) -> str | None:
    asked = valid(form := SeatingForm(request.POST))
    seating.set_seating(
        room_id=room.pk, who=request.user.pk, order=form.order(), starter=asked["starter"]
    )
    return "seating" if asked["up"] or asked["down"] else None


@action("name")
def set_name(request: HttpRequest, room: Room) -> None:
    rooms.set_name(room_id=room.pk, who=request.user.pk, **valid(forms.RoomNameForm(request.POST)))


@action()
def start(request: HttpRequest, room: Room) -> None:
    lineup.start_game(room_id=room.pk, who=request.user.pk)


@action("people")
def end(request: HttpRequest, room: Room) -> None:
    play.end_game(room_id=room.pk, who=request.user.pk)


@action("add")
def add_bot(request: HttpRequest, room: Room) -> None:
    seats.add_bot(room_id=room.pk, who=request.user.pk, **valid(forms.BotForm(request.POST)))


@action("people")
def rename(request: HttpRequest, room: Room) -> None:
    asked = valid(forms.RenameSeatForm(request.POST))
    seats.rename(room_id=room.pk, who=request.user.pk, seat_id=asked["seat"], name=asked["name"])


def _to_a_device(service: Callable[..., None]) -> View:
    @action("people")
    def act(request: HttpRequest, room: Room) -> None:
        asked = valid(forms.GiveBackForm(request.POST))
        service(room_id=room.pk, who=request.user.pk, seat_id=asked["seat"], to_seat_id=asked["to"])

    return act


move_seat = _to_a_device(claims.move_seat)
give_back = _to_a_device(hosting.give_back)  # No page posts this, but it is a released route.


@action()
def answer_claim(request: HttpRequest, room: Room) -> None:
    asked = valid(forms.ClaimForm(request.POST))
    claims.answer_claim(
        room_id=room.pk,
        who=request.user.pk,
        claim_id=asked["claim"],
        yes=asked["yes"] or asked["alone"],
        alone=asked["alone"],
    )


@action()
def sit_out(request: HttpRequest, room: Room) -> None:
    asked = valid(forms.SitOutForm(request.POST))
    seats.sit_out(room_id=room.pk, who=request.user.pk, seat_id=asked["seat"], out=asked["out"])


@action("people")
def head_start(request: HttpRequest, room: Room) -> None:
    asked = valid(HeadStartForm(request.POST))
    head_starts.give_head_start(
        room_id=room.pk, who=request.user.pk, seat_id=asked["seat"], points=asked["points"]
    )


@action()
def take_over(request: HttpRequest, room: Room) -> None:
    hosting.take_over(room_id=room.pk, who=request.user.pk)


@action()
def take_back(request: HttpRequest, room: Room) -> None:
    hosting.take_back(room_id=room.pk, who=request.user.pk)


@action()
def let_go(request: HttpRequest, room: Room) -> None:
    hosting.let_go(room_id=room.pk, who=request.user.pk)


@action("people")
def lock(request: HttpRequest, room: Room) -> None:
    rooms.set_locked(room_id=room.pk, who=request.user.pk, **valid(forms.LockForm(request.POST)))


@action("people")
def replace_link(request: HttpRequest, room: Room) -> None:
    rooms.replace_link(room_id=room.pk, who=request.user.pk)


@action("options")
def set_options(request: HttpRequest, room: Room) -> None:
    options = valid(OptionsForm(request.POST))
    rooms.set_options(room_id=room.pk, who=request.user.pk, **options)


@action("pace")
def set_pace(request: HttpRequest, room: Room) -> None:
    valid(form := PaceForm(request.POST))
    rooms.set_pace(room_id=room.pk, who=request.user.pk, **form.chosen_pace())


@action()
def nudge(request: HttpRequest, room: Room) -> None:
    nudges.nudge(room_id=room.pk, who=request.user.pk)


@action()
def caught_up(request: HttpRequest, room: Room) -> None:
    looks.catch_up(room=room, who=request.user.pk)


@action("settings", in_a_daily=True)
def prefer(request: HttpRequest, room: Room) -> None:
    preferences.prefer(room=room, who=request.user.pk, **valid(forms.PreferencesForm(request.POST)))


@action("chat", limited=False)
def say(request: HttpRequest, room: Room) -> None:
    asked = valid(ChatForm(request.POST))
    chat.say(room=room, who=request.user.pk, text=asked["text"], seat_id=asked["seat"])


@action(in_a_daily=True)
def here(request: HttpRequest, room: Room) -> None:
    """Nothing but a sign of life, as every post is."""
