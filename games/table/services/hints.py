"""Each person chooses hints. A game in which any player has them counts as hinted, and says so."""

from games.access import access
from games.access.access import Who
from games.models import ChatLine, Game, Person, Room, Seat
from games.table.announcements import announce


def hinted_seats(room: Room, seats: list[Seat]) -> list[Seat]:
    """Those with hints or the coach."""
    chosen = Person.objects.filter(seats__in=seats).values_list("pk", "hints", "coach")
    helped = {
        who for who, hints, coach in chosen if room.gives_hints(hints) or room.gives_coach(coach)
    }
    return [one for one in seats if one.person_id in helped]


def give_hints(room: Room, game: Game, who: Who) -> None:
    game.hints = True
    game.save(update_fields=["hints"])
    disclose_hints(room, game, [player.seat for player in access.players_of(game, who)])


def disclose_hints(room: Room, game: Game, seats: list[Seat]) -> None:
    """Once for each device, and only where others might not expect it."""
    people = {player.person_id for player in game.lineup} - {None}
    if len(people) > 1 and not room.hints:
        for seat in {seat.person_id: seat for seat in reversed(seats)}.values():
            announce(seat, ChatLine.Kind.HINTED)
