"""Taking a deleted person out of one room."""

from games.access import roles
from games.models import By, HistoryEntry, Holder, Person, Player, Room, Seat
from games.rooms.services import occupancy
from games.table.services.changes import changing

GAMES_IN_A_STEP = 3


def erase_from_room(room_id: int, person: Person) -> None:
    """Anonymise their seats. A room that is nobody else's is deleted, a few games at each call."""
    room = Room.objects.select_for_update().get(pk=room_id)
    holders = Holder.objects.filter(seat__room=room)
    entries = HistoryEntry.objects.filter(game__room=room)
    # An event's table is also of those who sat at its other tables.
    hall = Seat.objects.filter(at_tables__room=room).values("room")
    company = holders, entries, Holder.objects.filter(seat__room__in=hall)
    if not any(rows.exclude(person=person).exists() for rows in company):
        for game in room.games.all()[:GAMES_IN_A_STEP]:
            game.delete()
        if not room.games.exists():
            room.delete()
        return
    with changing(room_id) as room:
        for seat in roles.own_seats(room, person.pk):
            occupancy.give_up(room, seat, person.pk, By.PERSON)
        # A seat that is another browser's too keeps its name, as does one that they typed,
        # unless it has left without ever playing.
        shared = holders.exclude(person=person).values("seat")
        theirs = room.seats.filter(holders__person=person).exclude(pk__in=shared)
        Player.objects.filter(seat__in=theirs).update(name="")
        unused = room.seats.filter(typist__in=theirs, holders=None, players=None)
        unused.filter(status=Seat.Status.LEFT).update(name="", name_key="")
        theirs.update(name="", name_key="")
        room.chat.filter(author=person).delete()
        entries.filter(person=person).delete()
        holders.filter(person=person).delete()
        Room.objects.filter(pk=room_id, owner=person).update(owner=None)
