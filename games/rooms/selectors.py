"""A person's rooms, and what a room's page lists."""

from django.db.models import Count, Prefetch
from django.db.models.functions import Coalesce

from games.common.room_lookup import rooms
from games.models import ChatLine, Person, Player, Room, Seat, SeatClaim

CHAT_SHOWN = 100
ROOMS_SHOWN = 30


def rooms_of(person: Person) -> list[Room]:
    """The rooms where a person has a seat, latest first, with their seats and players loaded."""
    taken = Seat.objects.filter(status=Seat.Status.TAKEN)
    players = Player.objects.select_related("seat").order_by("index")
    found = (
        rooms()
        .filter(pk__in=taken.filter(person=person).values("room"))
        .order_by(Coalesce("game__started", "created").desc())
        .prefetch_related(
            Prefetch("seats", taken.order_by("arrived", "pk"), to_attr="roster"),  # type: ignore[no-redef]
            Prefetch("game__players", players, to_attr="lineup"),
        )
    )
    return list(found[:ROOMS_SHOWN])


def wins_in(room: Room) -> dict[int, int]:
    """Games won, by seat."""
    winners = Player.objects.filter(seat__room=room, won=True)
    return dict(winners.values_list("seat").annotate(Count("pk")))


def chat_in(room: Room) -> list[ChatLine]:
    return list(room.chat.select_related("seat").order_by("-pk")[:CHAT_SHOWN])[::-1]


def last_chat_in(room: Room) -> int:
    return room.chat.order_by("-pk").values_list("pk", flat=True).first() or 0


def find_line(line_id: int) -> ChatLine | None:
    return ChatLine.objects.select_related("seat").filter(pk=line_id).first()


def claims_in(room: Room) -> list[SeatClaim]:
    return list(room.claims.select_related("seat").order_by("pk"))


def removed_from(room: Room) -> list[Seat]:
    """One seat for each person who is kept out."""
    removed = room.seats.filter(status=Seat.Status.REMOVED).exclude(person=None)
    return list({seat.person_id: seat for seat in removed.order_by("-arrived")}.values())
