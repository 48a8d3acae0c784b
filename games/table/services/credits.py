"""What a game leaves to its people: a place in their histories, and the standing of regulars."""

from games.access import roles
from games.access.roles import Who
from games.models import Game, HistoryEntry, Person, Player, Room, Seat


def list_in_histories(room: Room, game: Game, player: Player) -> None:
    """Put a game in the history of a player's people, and of whoever typed their name."""
    for person_id in room.holders.people(player.seat):
        entry = game.entries.filter(person=person_id).select_related("player").first()
        # Someone who left the game and is dealt in again counts by their later part.
        if not entry or not entry.played or entry.player.gone:
            game.entries.update_or_create(
                person_id=person_id, defaults={"player": player, "played": True}
            )
    for person_id in room.holders.typists(player.seat):
        HistoryEntry.objects.get_or_create(
            person_id=person_id, game=game, defaults={"player": player, "played": False}
        )


def note_mover(room: Room, game: Game, who: Who) -> None:
    """Remember who is about to move, unless they only enter another device's turn."""
    new = [seat.pk for seat in roles.own_seats(room, who) if seat.pk not in game.took_part]
    if new and game.mover and who in room.holders.hands(game.mover.seat):
        game.took_part = game.took_part + new
        game.save(update_fields=["took_part"])


def note_finish(room: Room, game: Game) -> None:
    """Make regulars of those who played it out with the owner, and move the offer of a key on."""
    owners = roles.owners_seat(room)
    if game.state.winner is not None and owners and owners.pk in game.took_part:
        stayed = {player.seat_id for player in game.lineup if not player.gone}
        Seat.objects.filter(pk__in=stayed.intersection(game.took_part)).update(regular=True)
    if room.kind.has_company:
        people, offer = Person.objects.filter(history__game=game), Person.KeyOffer
        people.filter(key_offer=offer.OPEN).update(key_offer=offer.OVER)
        people.filter(key_offer=offer.TO_COME).update(key_offer=offer.OPEN)
