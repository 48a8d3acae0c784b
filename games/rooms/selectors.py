"""A person's rooms, and what a room's page lists."""

from datetime import datetime

from django.db.models import Count, IntegerField, Prefetch, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce

from games.access import access
from games.access.room_lookup import rooms
from games.models import By, FormerHost, Game, Person, Player, Room, Seat, SeatClaim, Turn

ROOMS_SHOWN = 30


def rooms_of(person: Person) -> list[Room]:
    """The rooms that a person sits in or may take back, with seats and players.

    First come those that wait for their move, and then the latest.
    """
    taken = Seat.objects.filter(status=Seat.Status.TAKEN)
    players = Player.objects.select_related("seat").order_by("index")
    hosted = FormerHost.objects.filter(person=person).values("room")
    found = (
        rooms()
        .filter(Q(pk__in=taken.filter(person=person).values("room")) | Q(pk__in=hosted), day=None)
        .alias(waits=Q(pk__in=waiting_for(person.pk).values("pk")))
        .order_by("-waits", Coalesce("game__started", "created").desc())
        .prefetch_related(
            Prefetch("seats", taken.order_by("arrived", "pk"), to_attr="roster"),  # type: ignore[no-redef]
            Prefetch("game__players", players, to_attr="lineup"),
        )
    )
    return list(found[:ROOMS_SHOWN])


def waiting_for(person_id: int) -> QuerySet[Room]:
    """The unhurried rooms where it is their turn, from the one that has waited longest."""
    games = Game.objects.filter(unhurried=True, finished=None).filter(
        players__person=person_id,
        players__index=Cast(KT("snapshot__to_move"), IntegerField()),
        players__stand_in="",
    )
    return Room.objects.filter(game__in=games).order_by("game__waiting_since")


def missed_by(seat: Seat) -> tuple[datetime, datetime] | None:
    """From when to when its person was last not looking. Read afresh, as the visit changes it."""
    seats = Seat.objects.filter(pk=seat.pk)
    for looked, returned in seats.values_list("looked", "returned"):
        if looked and returned and looked < returned:
            return looked, returned
    return None


def turns_between(room: Room, start: datetime, end: datetime) -> QuerySet[Turn]:
    games = room.games.filter(Q(finished=None) | Q(finished__gte=start))
    turns = Turn.objects.filter(game__in=games, at__gt=start, at__lte=end)
    return turns.select_related("player__seat").prefetch_related("game")


def wins_in(room: Room) -> dict[int, int]:
    """Games won, by seat."""
    winners = Player.objects.filter(seat__room=room, won=True)
    return dict(winners.values_list("seat").annotate(Count("pk")))


def claims_in(room: Room) -> list[SeatClaim]:
    return list(room.claims.select_related("seat").order_by("pk"))


def removed_from(room: Room) -> list[Seat]:
    """One seat for each person who is kept out."""
    removed = room.seats.filter(status=Seat.Status.REMOVED).exclude(person=None)
    return list({seat.person_id: seat for seat in removed.order_by("-arrived")}.values())


def seats_claimed(room: Room, seat: Seat) -> list[Seat]:
    """Whoever lost a device's cookie lost the seats of those who shared it, too."""
    return access.seats_of(room, seat.person_id) if access.is_first(room, seat) else [seat]


def is_first_game(person: Person, game: Game) -> bool:
    """Whether they have rolled the site's dice in no other."""
    others = Turn.objects.filter(player__person=person, game__real_dice=False, by=By.PERSON)
    return not others.exclude(game=game).exists()
