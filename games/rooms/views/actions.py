"""The posts of a room's page. Each reads its form and calls one service."""

from django.http import HttpRequest

from games.models import Room
from games.rooms.chat import services as chat
from games.rooms.chat.forms import ChatForm
from games.rooms.forms import rooms as forms
from games.rooms.forms.head_starts import HeadStartForm
from games.rooms.forms.options import OptionsForm
from games.rooms.forms.pace import PaceForm
from games.rooms.forms.seating import SeatingForm
from games.rooms.services import (
    head_starts,
    looks,
    nudges,
    preferences,
    rooms,
    seating,
)
from games.rooms.views.posting import action, on_a_seat
from games.table.forms import read_posted_move
from games.table.services import bots, lineup, play, stand_ins
from games.web.doors import Door
from games.web.fields import valid

resign = on_a_seat(play.resign)
seat_newcomer = on_a_seat(lineup.seat_newcomer)
stand_in = on_a_seat(stand_ins.stand_in)


@Door.QUICK
@action(limited=False, is_move=True, needs_company=False)
def move(request: HttpRequest, room: Room) -> None:
    play.make_move(code=room.code, who=request.user.pk, **read_posted_move(request.POST))


@action(limited=False)
def hurry(request: HttpRequest, room: Room) -> None:
    bots.hurry(room=room, who=request.user.pk)


@action()
def set_speed(request: HttpRequest, room: Room) -> None:
    bots.set_speed(room_id=room.pk, who=request.user.pk, **valid(forms.SpeedForm(request.POST)))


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


@action("people")
def head_start(request: HttpRequest, room: Room) -> None:
    asked = valid(HeadStartForm(request.POST))
    head_starts.give_head_start(
        room_id=room.pk, who=request.user.pk, seat_id=asked["seat"], points=asked["points"]
    )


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


@action("settings", needs_company=False)
def prefer(request: HttpRequest, room: Room) -> None:
    preferences.prefer(room=room, who=request.user.pk, **valid(forms.PreferencesForm(request.POST)))


@action("chat", limited=False)
def say(request: HttpRequest, room: Room) -> None:
    asked = valid(ChatForm(request.POST))
    chat.say(room=room, who=request.user.pk, text=asked["text"], seat_id=asked["seat"])


@action(needs_company=False)
def here(request: HttpRequest, room: Room) -> None:
    """Nothing but a sign of life, as every post is."""
