"""What a game leaves to its people: a place in their histories, and the standing of regulars."""

from games.access import roles
from games.access.roles import Who
from games.models import Game, HistoryEntry, Person, Player, Room, Seat


def entries_for(room: Room, game: Game, players: list[Player]) -> list[HistoryEntry]:
    """Return a game's place in the history of each player's people, and of those who typed them."""
    entries: dict[int, HistoryEntry] = {}
    for player in players:
        for person_id in room.holders.people(player.seat):
            earlier = entries.get(person_id)
            if not earlier or not earlier.played or earlier.player.gone:
                entries[person_id] = HistoryEntry(game=game, player=player, played=True)
        # Nobody typed the scores of an import.
        for person_id in () if game.batch_id else room.holders.typists(player.seat):
            entries.setdefault(person_id, HistoryEntry(game=game, player=player, played=False))
    for person_id, entry in entries.items():
        entry.person_id = person_id
    return list(entries.values())


def list_in_histories(room: Room, game: Game, newcomer: Player) -> None:
    """List a game for a newcomer. Someone who is dealt in again counts by their later part."""
    for entry in entries_for(room, game, game.lineup):
        if entry.player == newcomer:
            values = {"player": newcomer, "played": entry.played}
            game.entries.update_or_create(person_id=entry.person_id, defaults=values)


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
