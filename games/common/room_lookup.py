"""Finding rooms, and what a room's page lists."""

from collections.abc import Iterable

from django.db.models import Count, Prefetch, QuerySet
from django.db.models.functions import Coalesce

from games import clock
from games.models import ChatLine, Game, Person, Player, Room, Seat

CHAT_SHOWN = 100
ROOMS_SHOWN = 30


def rooms() -> QuerySet[Room]:
    """One query reads a room with its game, so that the two always agree."""
    return Room.objects.select_related("game")


def find_room(code: str) -> Room | None:
    return rooms().filter(code=code).first()


def room_once_at(code: str) -> Room | None:
    return rooms().filter(old_links__code=code).first()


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


def versions_of(room_ids: Iterable[int]) -> dict[int, int]:
    return dict(Room.objects.filter(pk__in=room_ids).values_list("pk", "version"))


def rooms_due() -> list[int]:
    """Where a bot or a timer should act now."""
    return list(Game.objects.filter(due__lte=clock.now()).values_list("room", flat=True))
