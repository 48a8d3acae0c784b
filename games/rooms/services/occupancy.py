"""Filling and emptying seats. These steps run inside another service's `changing`."""

from collections import Counter
from itertools import count

from django.db.models import Q
from django.utils.translation import gettext as _

from games import clock
from games.access import roles, seat_rights
from games.access.roles import Who
from games.models import By, ChatLine, Holder, Holders, Room, Seat, Veto
from games.names import LONGEST_NAME, name_key
from games.rooms.chat.selectors import last_chat_in
from games.rules.state import MOST_PLAYERS
from games.signals import RightsChanged, publish
from games.table.announcements import announce
from games.table.services.lineup import withdraw
from games.web.refusals import Refused


def seat_person(room: Room, name: str, person_id: int) -> None:
    """Give someone a seat. Back under the same name, they find their old one and its tally."""
    seat = _left_by(room, name, Q(holders__person=person_id)) or Seat(room=room)
    seat.host = room.owner_id in (person_id, *room.holders.people(seat))
    _occupy(room, seat, name)
    seat.holders.update(looked=clock.now(), chat_after=last_chat_in(room))
    hold(room, seat, person_id)


def seat_typed_name(room: Room, name: str, who: Who) -> None:
    """Seat a name in a member's hands. Only a witness brings back one that another had typed."""
    face = roles.require_member(room, who)
    typist_id = face.pk if roles.own_seats(room, who) else face.typist_id
    theirs = Q() if who in roles.witnesses(room) else Q(typist=typist_id)
    seat = _left_by(room, name, theirs & Q(bot="", holders=None)) or Seat(room=room)
    seat.typist_id = typist_id
    _occupy(room, seat, name)


def imported_as(room: Room, name: str) -> Seat | None:
    """Return the seat of a name that has games in the book, and has never been at the table."""
    return _left_by(room, name, Q(bot="", holders=None, typist=None, players__isnull=False))


def bring_to_table(room: Room, seat: Seat) -> Seat:
    """Return a seat as the roster has it, after seating it if it was only a name in the book."""
    if seat not in room.roster and seat == imported_as(room, seat.name):
        _occupy(room, seat, seat.name)
    return seat_rights.require_seat(room, seat.pk)


def seat_bot(room: Room, wanted: str, strength: str) -> None:
    """Seat Pip, or else Pip 2."""
    names = (f"{wanted[: LONGEST_NAME - 3]} {n}" if n > 1 else wanted for n in count(1))
    name = next(name for name in names if not _is_taken(room, name, None))
    _occupy(room, _left_by(room, name, Q(bot=strength)) or Seat(room=room, bot=strength), name)


def hold(room: Room, seat: Seat, person_id: int, witness: Seat | None = None) -> Holder:
    """Make a seat someone's. They read the chat from here on."""
    values = {"witness": witness, "chat_after": last_chat_in(room)}
    holder, _is_new = seat.holders.get_or_create(person_id=person_id, defaults=values)
    room.claims.filter(person=person_id).delete()
    room.holders = Holders.read(room.pk)
    publish(RightsChanged(person_id))
    return holder


def give_up(room: Room, seat: Seat, who: Who, by: By) -> None:
    """Leave a seat. One that is also another browser's stays with that one."""
    if who and len(room.holders.people(seat)) > 1:
        let_go(room, seat, who)
    else:
        vacate(room, seat, Seat.Status.LEFT, by)


def let_go(room: Room, seat: Seat, person_id: int) -> None:
    """End one person's hold on a seat, which stays as it is."""
    seat.holders.filter(person=person_id).delete()
    Veto.objects.filter(holder__seat=seat, person=person_id).delete()
    room.holders = Holders.read(room.pk)
    if not room.holders.people(seat):
        seat.host = seat.regular = False
        if seat.status == Seat.Status.REMOVED:
            seat.status = Seat.Status.LEFT
        seat.save(update_fields=["host", "regular", "status"])
    publish(RightsChanged(person_id))
    _keep_owned(room)


def vacate(room: Room, seat: Seat, status: Seat.Status, by: By) -> None:
    """Empty a seat, and end every loan to it and of it. Names that it typed stay in its hands."""
    if room.playing and (player := room.playing.player_at(seat)):
        withdraw(room.playing, player, by)
    for person_id in room.holders.hands(seat):
        publish(RightsChanged(person_id))
    for other in room.roster:
        end_loan(room, other, to=None if other == seat else seat)
    seat.status, seat.host = status, False
    seat.regular &= status != Seat.Status.REMOVED
    seat.save(update_fields=["status", "host", "regular"])
    seat.claims.all().delete()
    seat.links.all().delete()
    room.roster.remove(seat)
    _keep_owned(room)


def end_loan(room: Room, seat: Seat, *, to: Seat | None) -> None:
    """Take a seat out of one borrower's hands, or out of all. A name's typist is no borrower."""
    for field in ("borrower_id", "typist_id") if room.holders.people(seat) else ("borrower_id",):
        if getattr(seat, field) and (not to or getattr(seat, field) == to.pk):
            setattr(seat, field, None)
            seat.save(update_fields=[field])


def set_host(seat: Seat, *, host: bool, by: Who) -> None:
    seat.host, seat.appointer_id = host, by
    seat.save(update_fields=["host", "appointer"])
    announce(seat, ChatLine.Kind.APPOINTED if host else ChatLine.Kind.DISMISSED)


def make_owner(room: Room, seat: Seat) -> None:
    room.owner_id, seat.host = room.holders.people(seat)[0], True
    room.save(update_fields=["owner"])
    seat.save(update_fields=["host"])
    announce(seat, ChatLine.Kind.HOSTING)


def require_free(room: Room, name: str, own: Seat) -> None:
    if _is_taken(room, name, own):
        raise Refused(
            _("Someone here is already called %(name)s. Choose another name.") % {"name": name}
        )


def _keep_owned(room: Room) -> None:
    """Pass a room whose owner has left to a host or a regular. With neither, it stays theirs."""
    heirs = [seat for seat in room.roster if seat.host or seat.regular]
    if heirs and not roles.owners_seat(room):
        make_owner(room, max(heirs, key=lambda seat: seat.host))


def _left_by(room: Room, name: str, whose: Q) -> Seat | None:
    return room.seats.filter(whose, status=Seat.Status.LEFT, name_key=name_key(name)).first()


def _occupy(room: Room, seat: Seat, name: str) -> None:
    require_free(room, name, seat)
    used = Counter(other.colour for other in room.roster)
    if not seat.pk or used[seat.colour]:
        seat.colour = min(range(MOST_PLAYERS), key=lambda colour: used[colour])
    seat.name, seat.name_key, seat.arrived = name, name_key(name), clock.now()
    seat.status, seat.sitting_out, seat.starts = Seat.Status.TAKEN, False, False
    seat.team = 0
    seat.place = max((other.place for other in room.roster), default=0)
    seat.save()
    room.roster.append(seat)


def _is_taken(room: Room, name: str, own: Seat | None) -> bool:
    playing = [player.seat for player in room.playing.lineup] if room.playing else []
    return any(seat.name_key == name_key(name) and seat != own for seat in room.roster + playing)
