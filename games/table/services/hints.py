"""Each person chooses hints. A game in which any player has them counts as hinted, and says so."""

from games.access import roles
from games.access.roles import Who
from games.models import ChatLine, Game, Person, Room, Seat
from games.table.announcements import announce


def hinted_seats(room: Room, seats: list[Seat]) -> list[Seat]:
    """Return the seats that are played with hints or the coach."""
    if room.real_dice or room.hints is False:  # With real dice they only show a roll's risk.
        return []
    people = Person.objects.filter(pk__in={who for one in seats for who in room.holders.hands(one)})
    helped = {
        one.pk for one in people if room.gives_hints(one.hints) or room.gives_coach(one.coach)
    }
    return [one for one in seats if helped.intersection(room.holders.hands(one))]


def give_hints(room: Room, game: Game, who: Who) -> None:
    game.hints = True
    game.save(update_fields=["hints"])
    disclose_hints(room, game, [player.seat for player in roles.players_of(room, game, who)])


def disclose_hints(room: Room, game: Game, seats: list[Seat]) -> None:
    """Announce hints once for each device, and only where others might not expect them."""
    devices = {tuple(room.holders.keepers(player.seat)) for player in game.lineup} - {()}
    if len(devices) > 1 and not room.hints:
        for seat in {tuple(room.holders.keepers(seat)): seat for seat in reversed(seats)}.values():
            announce(seat, ChatLine.Kind.HINTED)
