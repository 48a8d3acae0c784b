"""Keeping each table's seats as their entrants' are in the hall: names, people and helpers.

All that is decided about a seat is decided in the hall. A table only follows.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from games.models import By, HistoryEntry, Holder, Holders, Player, Room, Seat
from games.names import name_key
from games.rules.state import MOST_PLAYERS
from games.signals import RightsChanged, publish
from games.table.services.changes import changing
from games.table.services.credits import entries_for
from games.table.services.lineup import withdraw


class Copy(NamedTuple):
    """What a seat at a table has from its entrant."""

    name: str
    status: str
    host: bool
    typist: int | None  # an entrant's id
    people: frozenset[int]


class Hall:
    """The hall's seats as they now are."""

    def __init__(self, room: Room) -> None:
        self._seats, self._holders = room.seats.in_bulk(), Holders.read(room.pk)
        self._helpers = [seat.pk for seat in self._seats.values() if seat.host]

    def copies(self, players: Collection[int], others: Iterable[int] = ()) -> dict[int, Copy]:
        """Return a table's seats, by entrant. Helpers and typists have one, and `others` none."""
        typists = [typist for one in players if (typist := self._seats[one].typist_id)]
        wanted = dict.fromkeys([*players, *self._helpers, *typists])
        spare = {
            one: Copy(self._seats[one].name, Seat.Status.LEFT, False, None, frozenset())
            for one in others
        }
        return spare | {one: self._copy(self._seats[one], plays=one in players) for one in wanted}

    def _copy(self, seat: Seat, *, plays: bool) -> Copy:
        typist, people = seat.typist_id if plays else None, frozenset(self._holders.people(seat))
        return Copy(seat.name, seat.status, seat.host, typist, people)


def follow_hall(hall: Room, **_signal: object) -> None:
    """Bring every table that differs from the hall into line."""
    seats = list(Seat.objects.filter(entrant__room=hall))
    if not seats:
        return
    now = Hall(hall)
    holders = Holders(Holder.objects.filter(seat__entrant__room=hall).values_list("seat", "person"))
    playing = set(Player.objects.filter(seat__entrant__room=hall).values_list("seat", flat=True))
    tables = defaultdict(list)
    for seat in seats:
        tables[seat.room_id].append(seat)
    for room_id, own in tables.items():
        have = _as_copies(own, holders)
        players = [seat.entrant_id for seat in own if seat.pk in playing and seat.entrant_id]
        if have != now.copies(players, have):
            with changing(room_id) as table:
                follow(table, now, players)


def add_seats(table: Room, copies: dict[int, Copy]) -> dict[int, Seat]:
    """Make seats at a table, and return them by entrant. They sit out until they are dealt in."""
    made = {
        entrant: Seat(
            room=table,
            entrant_id=entrant,
            name=copy.name,
            name_key=name_key(copy.name),
            status=copy.status,
            host=copy.host,
            colour=place % MOST_PLAYERS,
            sitting_out=True,
        )
        for place, (entrant, copy) in enumerate(copies.items())
    }
    Seat.objects.bulk_create(made.values())
    Holder.objects.bulk_create(
        Holder(seat=made[entrant], person_id=person)
        for entrant, copy in copies.items()
        for person in sorted(copy.people)
    )
    for typist in {copy.typist for copy in copies.values() if copy.typist in made}:
        typed = [made[entrant] for entrant, copy in copies.items() if copy.typist == typist]
        Seat.objects.filter(pk__in=[seat.pk for seat in typed]).update(typist=made[typist or 0])
        for seat in typed:
            seat.typist = made[typist or 0]
    return made


def follow(table: Room, hall: Hall, players: Collection[int]) -> dict[int, Seat]:
    """Make a table's seats what they should be with these `players`, and return them by entrant."""
    seats = {seat.entrant_id: seat for seat in table.seats.all() if seat.entrant_id}
    copies = hall.copies(players, seats)
    seats |= add_seats(table, {one: copy for one, copy in copies.items() if one not in seats})
    have = _as_copies(seats.values(), Holders.read(table.pk))
    # Those who give a name up go first, since two at a table cannot have it at once.
    for entrant, copy in sorted(copies.items(), key=lambda one: one[1].status == Seat.Status.TAKEN):
        if copy != have[entrant]:
            _change(seats[entrant], have[entrant], copy, seats.get(copy.typist or 0))
    settle(table)
    return seats


def settle(table: Room) -> None:
    """Bring a table's game into line with its seats: who has left it, and whose history has it."""
    for cached in ("roster", "holders"):
        vars(table).pop(cached, None)
    if not (game := table.game):
        return
    vars(game).pop("lineup", None)
    for player in game.lineup:
        if player.seat.status != Seat.Status.TAKEN and not (player.gone or game.finished):
            withdraw(game, player, By.PERSON)
    listed = {entry.person_id: entry for entry in game.entries.all()}
    for entry in entries_for(table, game, game.lineup):
        if (
            not (old := listed.pop(entry.person_id, None))
            or entry.played > old.played
            or not game.finished
        ):
            values = {
                "player": entry.player,
                "played": entry.played,
                "inherited_by": _inherited(entry),
            }
            game.entries.update_or_create(person_id=entry.person_id, defaults=values)
    if not game.finished:
        game.entries.filter(person__in=listed).delete()


def _inherited(entry: HistoryEntry) -> Holder | None:
    """A veto in the hall takes back the games that were over before its newcomer came."""
    holds = Holder.objects.filter(seat=entry.player.seat.entrant_id, person=entry.person_id)
    return holds.first() if entry.game.finished else None


def _change(seat: Seat, old: Copy, new: Copy, typist: Seat | None) -> None:
    seat.name, seat.name_key, seat.status = new.name, name_key(new.name), new.status
    seat.host, seat.typist = new.host, typist
    seat.save()
    # A finished game keeps its names, unless one is erased.
    (seat.players.filter(game__finished=None) if new.name else seat.players.all()).update(
        name=new.name
    )
    seat.holders.filter(person__in=old.people - new.people).delete()
    Holder.objects.bulk_create(
        Holder(seat=seat, person_id=one) for one in sorted(new.people - old.people)
    )
    for person_id in old.people | new.people:
        publish(RightsChanged(person_id))


def _as_copies(seats: Iterable[Seat], holders: Holders) -> dict[int, Copy]:
    by_id = {seat.pk: seat for seat in seats}
    return {
        seat.entrant_id: Copy(
            seat.name,
            seat.status,
            seat.host,
            by_id[seat.typist_id].entrant_id if seat.typist_id else None,
            frozenset(holders.people(seat)),
        )
        for seat in by_id.values()
        if seat.entrant_id
    }
