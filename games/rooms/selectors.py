"""A person's rooms, and what a room's page lists."""

from django.db.models import Count, F, IntegerField, Prefetch, Q, QuerySet
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Coalesce

from games import clock
from games.access.book_rights import yet_to_agree
from games.access.roles import Who
from games.access.room_lookup import rooms
from games.identity.tokens import hash_of_token
from games.models import (
    By,
    Game,
    Holder,
    Person,
    Player,
    Room,
    Seat,
    SeatClaim,
    SeatJoin,
    SeatLink,
    Turn,
    Veto,
)
from games.models.play import counted
from games.table.selectors import with_lineups

ROOMS_SHOWN = 30


def rooms_of(person: Person) -> list[Room]:
    """Return a member's rooms, with seats and players: first those that wait for their move."""
    taken = Seat.objects.taken()
    found = (
        rooms()
        .filter(pk__in=taken.in_hands_of(person.pk).values("room"), day=None)
        .filter(part__in=("", Room.Part.HALL))
        .alias(waits=Q(pk__in=waiting_for(person.pk).values("pk")))
        .order_by("-waits", Coalesce("game__started", "created").desc())
        .prefetch_related(
            Prefetch("seats", taken.order_by("arrived", "pk"), to_attr="roster"),  # type: ignore[no-redef]
            with_lineups("game__players"),
        )
    )
    return list(found[:ROOMS_SHOWN])


def waiting_for(person_id: int) -> QuerySet[Room]:
    """Return the unhurried rooms where it is their turn: by deadline, then the longest waiting."""
    games = Game.objects.filter(unhurried=True, finished=None).filter(
        players__seat__in=Seat.objects.awaiting(person_id),
        players__index=Cast(KT("snapshot__to_move"), IntegerField()),
        players__benched=False,
        players__stand_in="",
    )
    return Room.objects.filter(game__in=games).order_by(
        F("game__due").asc(nulls_last=True), "game__waiting_since"
    )


def wins_in(room: Room) -> dict[int, int]:
    """Games won, by seat."""
    winners = Player.objects.filter(counted("game__"), seat__room=room, won=True)
    return dict(winners.values_list("seat").annotate(Count("pk")))


def claims_in(room: Room) -> list[SeatClaim]:
    return list(room.claims.current().select_related("seat").order_by("pk"))


def joins_in(room: Room) -> list[SeatJoin]:
    proposals = SeatJoin.objects.filter(seat__room=room).select_related("seat", "into")
    return list(proposals.order_by("pk"))


def joins_asked_of(who: Who, room: Room) -> list[SeatJoin]:
    """Return the proposals to join two seats that wait for this person's word."""
    return [
        proposal
        for proposal in (joins_in(room) if who else ())
        if any(who in room.holders.people(seat) for seat in yet_to_agree(room, proposal))
    ]


def removed_from(room: Room) -> list[Seat]:
    removed = room.seats.filter(status=Seat.Status.REMOVED).exclude(holders=None)
    return list(removed.order_by("-arrived"))


def find_seat_link(token: str) -> SeatLink | None:
    """Return the link with this token, used or not, unless it has run out."""
    links = SeatLink.objects.filter(token_hash=hash_of_token(token), expires__gt=clock.now())
    return links.select_related("seat").first()


def let_in_to(room: Room) -> list[Holder]:
    """Return the members who have their seat on a witness's word."""
    holders = Holder.objects.filter(seat__in=room.roster).exclude(witness=None)
    return list(holders.select_related("seat", "witness").order_by("pk"))


def vetoes_of(who: Who, room: Room) -> list[Veto]:
    found = Veto.objects.filter(person=who, holder__seat__room=room).order_by("pk")
    return list(found.select_related("holder__seat", "holder__witness")) if who else []


def claims_awaiting(person: Person) -> dict[int, Seat]:
    """Return a seat that is asked for, by each room in which this person is a witness."""
    trusted_in = _trusted().filter(holders__person=person).values("room")
    claims = SeatClaim.objects.waiting().filter(room__in=trusted_in)
    return {claim.room_id: claim.seat for claim in claims.select_related("seat")}


def rooms_with_news_for(person: Person) -> dict[int, Seat]:
    """Return, by room, a seat that another browser was let into and they have yet to hear of."""
    seats = Seat.objects.filter(holders__vetoes__person=person, holders__vetoes__seen=False)
    return {seat.room_id: seat for seat in seats}


def has_a_witness(person: Person) -> bool:
    """Tell whether anyone else could say who they are, in any of their rooms."""
    theirs = Seat.objects.taken().filter(holders__person=person)
    return _trusted().filter(room__in=theirs.values("room")).exclude(pk__in=theirs).exists()


def _trusted() -> QuerySet[Seat]:
    return Seat.objects.taken().filter(Q(host=True) | Q(regular=True))


def is_first_game(person: Person, game: Game) -> bool:
    """Whether they have rolled the site's dice in no other."""
    others = Turn.objects.filter(
        player__entries__person=person, game__real_dice=False, by=By.PERSON
    )
    return not others.exclude(game=game).exists()
