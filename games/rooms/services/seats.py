"""Taking, leaving and sitting out a room's seats."""

from collections import Counter
from itertools import count

from django.utils.translation import gettext as _

from games import clock
from games.access import access
from games.access.access import Who
from games.access.presence import presence_in
from games.models import By, ChatLine, Person, Room, Seat
from games.names import LONGEST_NAME, name_key
from games.rooms.services.claims import claim_seat
from games.rules.state import MOST_PLAYERS
from games.signals import RightsChanged, publish
from games.table.announcements import announce
from games.table.bots import BOTS
from games.table.services.changes import AlreadyDone, changing
from games.table.services.lineup import withdraw
from games.web.refusals import Refused


def join(*, room_id: int, person: Person, name: str) -> None:
    """Take a seat, or one more for the same device. An absent player's name asks for theirs."""
    with changing(room_id) as room:
        held = access.seats_of(room, person.pk)
        namesake = next((seat for seat in room.roster if seat.name_key == name_key(name)), None)
        if namesake in held:
            raise AlreadyDone
        access.require_not_removed(room, person.pk)
        if namesake and namesake.person_id:
            claim_seat(room, person, namesake)
            return
        access.require_free_seat(room, person.pk)
        room.claims.filter(person=person).delete()
        take_seat(room, name, person_id=person.pk)
        keep_hosted(room)
        if not held:
            publish(RightsChanged(person.pk))


def add_players(*, room_id: int, person: Person, names: list[str]) -> None:
    """Seat all of them on this device, or none. Those already on it stay as they are."""
    if len(names) == 1:
        join(room_id=room_id, person=person, name=names[0])
        return
    with changing(room_id) as room:
        held = {seat.name_key for seat in access.require_member(room, person.pk)}
        if not (new := [name for name in names if name_key(name) not in held]):
            raise AlreadyDone
        if len(new) > (free := MOST_PLAYERS - len(room.next_lineup)):
            raise Refused(
                _("Twelve can play. Free seats: %(free)d. New names in that list: %(count)d.")
                % {"free": free, "count": len(new)}
            )
        for name in new:
            access.require_free_seat(room, person.pk)
            take_seat(room, name, person_id=person.pk)


def add_bot(*, room_id: int, who: Who, strength: str) -> None:
    with changing(room_id) as room:
        access.require_seat_for_bot(room, who)
        take_seat(room, free_name(room, BOTS[strength].name), bot=strength)


def leave(*, room_id: int, who: Who, seat_id: int) -> None:
    with changing(room_id) as room:
        vacate(room, access.require_own_seat(room, who, seat_id), Seat.Status.LEFT, By.PERSON)


def sit_out(*, room_id: int, who: Who, seat_id: int, out: bool) -> None:
    """Keep a seat and its tally, and be left out of the games that start from now on."""
    with changing(room_id) as room:
        seat = access.require_seat(room, seat_id)
        access.require_sitter(room, who, presence_in(room), seat)
        seat.sitting_out = out
        seat.save(update_fields=["sitting_out"])


def rename(*, room_id: int, who: Who, seat_id: int, name: str) -> None:
    with changing(room_id) as room:
        seat = access.require_own_seat(room, who, seat_id)
        _require_free(room, name, seat)
        seat.name, seat.name_key = name, name_key(name)
        seat.save(update_fields=["name", "name_key"])
        seat.players.filter(game__finished=None).update(name=name)


def take_seat(room: Room, name: str, *, person_id: Who = None, bot: str = "") -> None:
    """Coming back under the same name, a player finds their old seat and its tally."""
    holder = {"room": room, "person_id": person_id, "bot": bot, "name_key": name_key(name)}
    seat = Seat.objects.filter(status=Seat.Status.LEFT, **holder).first() or Seat(**holder)
    occupy(room, seat, name)


def occupy(room: Room, seat: Seat, name: str) -> None:
    _require_free(room, name, seat)
    used = Counter(other.colour for other in room.roster)
    if not seat.pk or used[seat.colour]:
        seat.colour = min(range(MOST_PLAYERS), key=lambda colour: used[colour])
    seat.name, seat.name_key, seat.arrived = name, name_key(name), clock.now()
    seat.status, seat.sitting_out, seat.starts = Seat.Status.TAKEN, False, False
    seat.place = max((other.place for other in room.roster), default=0)
    seat.save()
    room.roster.append(seat)


def vacate(room: Room, seat: Seat, status: Seat.Status, by: By) -> None:
    if room.playing and (player := room.playing.player_at(seat)):
        withdraw(room.playing, player, by)
    seat.status = status
    seat.save(update_fields=["status"])
    seat.claims.all().delete()
    room.roster.remove(seat)
    keep_hosted(room)
    if seat.person_id:
        publish(RightsChanged(seat.person_id))


def keep_hosted(room: Room) -> None:
    """A room whose owner has gone passes to whoever has been in it longest."""
    heir = next((seat for seat in room.roster if seat.person_id), None)
    if heir and not access.seats_of(room, room.owner_id):
        make_owner(room, heir, ChatLine.Kind.HOSTING)


def make_owner(room: Room, seat: Seat, how: ChatLine.Kind) -> None:
    room.owner_id = seat.person_id
    room.save(update_fields=["owner"])
    room.former_hosts.filter(person=seat.person_id).delete()
    announce(seat, how)


def free_name(room: Room, wanted: str, own: Seat | None = None) -> str:
    """Pip, or else Pip 2."""
    names = (f"{wanted[: LONGEST_NAME - 3]} {n}" if n > 1 else wanted for n in count(1))
    return next(name for name in names if not _is_taken(room, name, own))


def _is_taken(room: Room, name: str, own: Seat | None) -> bool:
    playing = [player.seat for player in room.playing.lineup] if room.playing else []
    return any(seat.name_key == name_key(name) and seat != own for seat in room.roster + playing)


def _require_free(room: Room, name: str, own: Seat) -> None:
    if _is_taken(room, name, own):
        raise Refused(
            _("Someone here is already called %(name)s. Choose another name.") % {"name": name}
        )
