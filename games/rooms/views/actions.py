"""The posts of a room's page. Each reads its form and calls one service."""

from django.http import HttpRequest

from games.identity.visitors import person_or_guest
from games.models import Room
from games.rooms.chat import services as chat
from games.rooms.chat.forms import ChatForm
from games.rooms.forms import rooms as forms
from games.rooms.forms.fields import arguments
from games.rooms.forms.options import OptionsForm
from games.rooms.forms.pace import PaceForm
from games.rooms.forms.rooms import SeatForm
from games.rooms.forms.seating import NamesForm, SeatingForm
from games.rooms.forms.teams import MatchForm, TeamsForm
from games.rooms.services import hosting, looks, nudges, preferences, rooms, seating, seats, teams
from games.rooms.views.posting import action, calling
from games.table.forms import read_posted_move
from games.table.services import bots, lineup, play, stand_ins
from games.web.doors import Door
from games.web.fields import NameForm, valid

start = calling(lineup.start_game)
end = calling(play.end_game, panel="room")
nudge = calling(nudges.nudge)
resign = calling(play.resign, SeatForm, "people")
seat_newcomer = calling(lineup.seat_newcomer, SeatForm, "people")
stand_in = calling(stand_ins.stand_in, SeatForm, "people")

add_players = calling(seats.add_players, NamesForm, "add")
add_bot = calling(seats.add_bot, forms.BotForm, "add")
rename = calling(seats.rename, forms.RenameSeatForm, "people")
sit_out = calling(seats.sit_out, forms.SitOutForm)
leave = calling(seats.leave, SeatForm, "people")
lend = calling(seats.lend, forms.LendForm, "people")
end_loan = calling(seats.end_loan, SeatForm, "people")
head_start = calling(seating.give_head_start, forms.HeadStartForm, "room-head-starts")

appoint = calling(hosting.appoint, forms.AppointForm, "people")
hand_over = calling(hosting.hand_over, SeatForm, "people")
remove = calling(hosting.remove, SeatForm, "people")
let_back = calling(hosting.let_back, SeatForm, "people")

set_name = calling(rooms.set_name, forms.RoomNameForm, "room-name")
set_options = calling(rooms.set_options, OptionsForm, "room")
set_match = calling(teams.set_match, MatchForm, "room-match")
set_speed = calling(bots.set_speed, forms.SpeedForm, "room")
lock = calling(rooms.set_locked, forms.LockForm, "room")
replace_link = calling(rooms.replace_link, panel="room")


@Door.QUICK
@action(limited=False, is_move=True, needs_company=False)
def move(request: HttpRequest, room: Room) -> None:
    play.make_move(code=room.code, who=request.user.pk, **read_posted_move(request.POST))


@action(limited=False)
def hurry(request: HttpRequest, room: Room) -> None:
    bots.hurry(room=room, who=request.user.pk)


@action("add")
def join(request: HttpRequest, room: Room) -> None:
    name = valid(NameForm(request.POST))["name"]
    with person_or_guest(request, name) as person:
        seats.join(room_id=room.pk, who=person.pk, name=name)


@action("room-seating")
def set_seating(request: HttpRequest, room: Room) -> str | None:
    asked = valid(form := SeatingForm(request.POST))
    seating.set_seating(
        room_id=room.pk, who=request.user.pk, order=form.order(), starter=asked["starter"]
    )
    return "room-seating" if asked["up"] or asked["down"] else None


@action("room-teams")
def set_teams(request: HttpRequest, room: Room) -> None:
    asked, who = valid(TeamsForm(request.POST)), request.user.pk
    if asked["draw"]:
        teams.draw_teams(room_id=room.pk, who=who, count=asked["draw"])
    else:
        teams.set_teams(room_id=room.pk, who=who, teams=asked["team"])


@action("room-pace")
def set_pace(request: HttpRequest, room: Room) -> None:
    valid(form := PaceForm(request.POST))
    rooms.set_pace(room_id=room.pk, who=request.user.pk, **form.chosen_pace())


@action()
def caught_up(request: HttpRequest, room: Room) -> None:
    looks.catch_up(room=room, who=request.user.pk)


@action("more", needs_company=False)
def prefer(request: HttpRequest, room: Room) -> None:
    preferences.prefer(room=room, who=request.user.pk, **valid(forms.PreferencesForm(request.POST)))


@action("chat", limited=False)
def say(request: HttpRequest, room: Room) -> None:
    chat.say(room=room, who=request.user.pk, **arguments(ChatForm(request.POST)))


@action(needs_company=False)
def here(request: HttpRequest, room: Room) -> None:
    """Nothing but a sign of life, as every post is."""
