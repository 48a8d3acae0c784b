"""Work out whose each seat is, from a time when it was whichever browser held it."""

from collections import defaultdict
from itertools import count
from typing import Any

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

from games.names import LONGEST_NAME, name_key

STANDING = ["taken", "removed", "left"]


def find_holders(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    alias = schema_editor.connection.alias
    entries = apps.get_model("games", "HistoryEntry")
    players: Any = apps.get_model("games", "Player")
    own = players.objects.using(alias).filter(own=True)
    rows = own.exclude(person=None).values_list("person", "game", "pk", "scored_only")
    entries.objects.using(alias).bulk_create(
        entries(person_id=person, game_id=game, player_id=player, played=not scored_only)
        for person, game, player, scored_only in rows
    )
    for room in apps.get_model("games", "Room").objects.using(alias).all():
        own_seats = _sort_seats(room)
        _restore_owner(room, own_seats)
        _find_regulars(room, own_seats)


def _sort_seats(room: Any) -> dict[int, Any]:
    """Make a device's first seat its person's, and the rest typed names. Return the first ones."""
    held = defaultdict(list)
    for seat in room.seats.exclude(person=None).select_related("person").order_by("arrived", "pk"):
        held[seat.person].append(seat)
    own_seats = {}
    for person, seats in held.items():
        lenders = {seat: _lender_of(seat) for seat in seats}
        first = min(seats, key=lambda seat: (STANDING.index(seat.status), bool(lenders[seat])))
        own_seats[person.pk] = first
        for seat in seats:
            was_theirs = seat == seats[0] or seat.name_key == name_key(person.name)
            if seat == first or (seat.status != "taken" and was_theirs):
                seat.holders.create(
                    person=person, since=seat.arrived, looked=seat.looked, returned=seat.returned
                )
            elif lender := lenders[seat]:
                _hold_anew(seat, lender)
                seat.borrower = first
            else:
                seat.typist = first
                seat.status = "taken" if seat.status == "taken" else "left"
            seat.save()
    return own_seats


def _lender_of(seat: Any) -> int | None:
    """Return whose seat it was before it was moved to another member's device, if it was."""
    members = seat.room.seats.exclude(status="left").exclude(person=None).values("person")
    earlier = seat.players.filter(own=True, scored_only=False).exclude(person__in=members)
    last = earlier.exclude(person=None).order_by("pk").last()
    return last.person_id if last and seat.status == "taken" else None


def _hold_anew(seat: Any, person_id: int) -> None:
    last_line = seat.room.chat.order_by("pk").values_list("pk", flat=True).last() or 0
    seat.holders.get_or_create(person_id=person_id, defaults={"chat_after": last_line})


def _restore_owner(room: Any, own_seats: dict[int, Any]) -> None:
    """Give a room back to whoever could take it back from all the others, who stay hosts."""
    former = list(room.former_hosts.select_related("person").order_by("until", "-pk"))
    hosts = [room.owner_id, *(one.person_id for one in former)]
    if former:
        owner = former[0].person
        room.owner = owner
        room.save(update_fields=["owner"])
        if owner.pk not in own_seats or own_seats[owner.pk].status != "taken":
            own_seats[owner.pk] = _seat_again(room, owner, own_seats.get(owner.pk))
    ids = [own_seats[host].pk for host in hosts if host in own_seats]
    room.seats.filter(pk__in=ids, status="taken").update(host=True)


def _seat_again(room: Any, owner: Any, seat: Any) -> Any:
    taken = room.seats.filter(status="taken")
    given = room.chat.filter(kind="given").values("seat")
    if not seat and (seat := taken.filter(pk__in=given, name_key=name_key(owner.name)).first()):
        return _share_again(seat, owner)
    seat = seat or room.seats.model(room=room, colour=0, name=owner.name or owner.username)
    names = (f"{seat.name[: LONGEST_NAME - 3]} {n}" if n > 1 else seat.name for n in count(1))
    seat.name = next(name for name in names if not taken.filter(name_key=name_key(name)).exists())
    seat.name_key, seat.status, seat.sitting_out = name_key(seat.name), "taken", True
    seat.save(using=room._state.db)
    room.seats.filter(holders__person=owner, status="removed").update(status="left")
    _hold_anew(seat, owner.pk)
    return seat


def _share_again(seat: Any, owner: Any) -> Any:
    """Make an owner whose very seat was taken over its earlier holder, who can undo that."""
    later = list(seat.holders.exclude(person=owner).values("person_id", "since", "looked"))
    seat.holders.all().delete()
    _hold_anew(seat, owner.pk)
    for values in later:
        seat.holders.create(**values).vetoes.create(person=owner)
    for player in seat.players.order_by("-index"):
        owner.history.get_or_create(game=player.game, defaults={"player": player, "played": True})
    return seat


def _find_regulars(room: Any, own_seats: dict[int, Any]) -> None:
    """Go by the turns that each person's seats played, since no move says who made it."""
    movers = defaultdict(set)
    turns = room.games.filter(turns__by="person").values_list("pk", "turns__player__person")
    for game, person in turns.distinct():
        if person in own_seats:
            movers[game].add(person)
    won = room.games.filter(players__won=True).values_list("pk", flat=True)
    with_owner = [game for game in won if room.owner_id in movers[game]]
    for person, seat in own_seats.items():
        games = set(seat.players.filter(person=person, gone=False).values_list("game", flat=True))
        if seat.status != "removed" and any(
            game in games and person in movers[game] for game in with_owner
        ):
            room.seats.filter(pk=seat.pk).update(regular=True)
    took_part = [own_seats[person].pk for person in movers[room.game_id]]
    room.games.filter(pk=room.game_id, finished=None, real_dice=False).update(took_part=took_part)


class Migration(migrations.Migration):
    dependencies = [("games", "0021_holders")]

    operations = [migrations.RunPython(find_holders)]
