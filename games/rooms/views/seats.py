"""The posts that fill, empty and lend seats, and that make hosts."""

from django.http import HttpRequest

from games.identity.visitors import person_or_guest
from games.models import Room
from games.rooms.forms import rooms as forms
from games.rooms.forms.seating import NamesForm
from games.rooms.services import hosting, seats
from games.rooms.views.posting import action, on_a_seat
from games.web.fields import NameForm, valid

leave = on_a_seat(seats.leave)
end_loan = on_a_seat(seats.end_loan)
remove = on_a_seat(hosting.remove)
hand_over = on_a_seat(hosting.hand_over)
let_back = on_a_seat(hosting.let_back)


@action("add")
def join(request: HttpRequest, room: Room) -> None:
    name = valid(NameForm(request.POST))["name"]
    with person_or_guest(request, name) as person:
        seats.join(room_id=room.pk, who=person.pk, name=name)


@action("add")
def add_players(request: HttpRequest, room: Room) -> None:
    seats.add_players(room_id=room.pk, who=request.user.pk, **valid(NamesForm(request.POST)))


@action("add")
def add_bot(request: HttpRequest, room: Room) -> None:
    seats.add_bot(room_id=room.pk, who=request.user.pk, **valid(forms.BotForm(request.POST)))


@action("people")
def rename(request: HttpRequest, room: Room) -> None:
    asked = valid(forms.RenameSeatForm(request.POST))
    seats.rename(room_id=room.pk, who=request.user.pk, seat_id=asked["seat"], name=asked["name"])


@action()
def sit_out(request: HttpRequest, room: Room) -> None:
    asked = valid(forms.SitOutForm(request.POST))
    seats.sit_out(room_id=room.pk, who=request.user.pk, seat_id=asked["seat"], out=asked["out"])


@action("people")
def lend(request: HttpRequest, room: Room) -> None:
    asked = valid(forms.LendForm(request.POST))
    seats.lend(room_id=room.pk, who=request.user.pk, seat_id=asked["seat"], to_seat_id=asked["to"])


@action("people")
def appoint(request: HttpRequest, room: Room) -> None:
    asked = valid(forms.AppointForm(request.POST))
    hosting.appoint(room_id=room.pk, who=request.user.pk, seat_id=asked["seat"], host=asked["host"])
